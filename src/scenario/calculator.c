/* The damage calculator: a scenario's position, with a question in place of steps. */
#include "base/words.h"
#include "db/documents.h"
#include "scenario/scenario.h"

static carddb_status check_position(cJSON *position, Mentions *mentions, carddb_error *error) {
    carddb_outcome outcome = {0};
    Check check = {&outcome, .on_reference = note_mention, .context = mentions, .mode = MODE_BATTLE,
                   .collection = COLLECTION_COUNT};
    carddb_status status = CARDDB_OK;
    if (!check_shaped(&check, &BATTLE_POSITION_SHAPE, position, NULL))
        status = outcome.no_memory ? out_of_memory(error)
                                   : fail_at(error, CARDDB_INVALID, outcome.findings.items[0].place,
                                             "%s", outcome.findings.items[0].message);
    outcome_clear(&outcome);
    return status;
}

static carddb_status calculate(const carddb_rules *rules, const cJSON *position, const char *move,
                               bool critical, carddb_damage *damage, carddb_error *error) {
    if (rules->mode != MODE_BATTLE)
        return fail(error, CARDDB_UNSUPPORTED, "game \"%s\" has no battles", rules->game);
    Trial trial = {.scenario = position};
    TRY(fight_create(rules, 0, &trial.fight, error));
    fight_restart(trial.fight, 0, 0);
    set_battle_position(&trial);
    carddb_status status =
        trial.failures.length
            ? fail(error, CARDDB_INVALID, "%s", trial.failures.data)
            : fill_damage(trial.fight->battle, 0, rules_find(rules, COLLECTION_MOVES, move),
                          critical, damage, error);
    buffer_free(&trial.failures);
    carddb_fight_free(trial.fight);
    return status;
}

carddb_status carddb_calculate_damage(carddb *db, const char *game, const char *position,
                                      const char *move, bool critical, carddb_damage *damage,
                                      carddb_error *error) {
    if (!position || !move)
        return fail(error, CARDDB_MISUSE, "the calculator needs a position and a move");
    cJSON *json;
    TRY(json_parse(position, strlen(position), &json, error));
    Mentions mentions = {0};
    carddb_rules *rules = NULL;
    add_id(&mentions, &mentions.all[COLLECTION_MOVES], move);
    carddb_status status = check_position(json, &mentions, error);
    if (status == CARDDB_OK)
        status = mentions.no_memory
                     ? out_of_memory(error)
                     : build_for(db, (Roots){.game = game}, json, mentions.all, &rules, error);
    if (status == CARDDB_OK)
        status = calculate(rules, json, move, critical, damage, error);
    carddb_rules_free(rules);
    free_mentions(&mentions);
    cJSON_Delete(json);
    return status;
}
