/* Setting a scenario's position out on the table. */
#include "base/words.h"
#include "scenario/scenario.h"

void trial_fail(Trial *trial, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&trial->failures, format, arguments);
    va_end(arguments);
    buffer_add(&trial->failures, "\n");
}

static void set_actor(Trial *trial, int slot, const cJSON *json) {
    Vm *vm = &trial->fight->table->vm;
    Actor *actor = vm->actors[slot];
    actor->max_hp = json_int(json, "maxHp", at_least(actor->max_hp, json_int(json, "hp", 0)));
    actor->hp = at_most(actor->max_hp, json_int(json, "hp", actor->max_hp));
    actor->block = json_int(json, "block", actor->block);
    JSON_EACH (stacks, json_get(json, "statuses"))
        set_stacks(vm, slot, rules_find(trial->fight->rules, COLLECTION_STATUSES, stacks->string),
                   stacks->valueint);
}

static void fill_pile(Trial *trial, Pile pile, const cJSON *ids) {
    Table *table = trial->fight->table;
    int count = cJSON_GetArraySize(ids);
    int limit = pile == PILE_HAND ? table->rules->settings.hand_limit : MAX_DECK_CARDS;
    if (count > limit) {
        trial_fail(trial, "you.%s has %d cards, past the limit of %d", PILES.words[pile], count,
                   limit);
        return;
    }
    table->deck.sizes[pile] = count;
    int place = 0;
    JSON_EACH (id, ids) {
        const CardKind *kind =
            &table->rules->cards
                 .items[rules_find(trial->fight->rules, COLLECTION_CARDS, id->valuestring)];
        Card card = kind->fresh;
        card.uid = (uint16_t)(pile == PILE_DECK ? place + 1 : ++table->deck.cards_made);
        table->piles[pile][pile == PILE_DRAW ? count - 1 - place : place] = card;
        place++;
        if (pile == PILE_POWERS && kind->power)
            set_stacks(&table->vm, PLAYER, kind->power,
                       table->vm.actors[PLAYER]->statuses[kind->power].count + 1);
    }
}

static void set_enemy(Trial *trial, const cJSON *json, int place) {
    const carddb_rules *rules = trial->fight->rules;
    int32_t kind = rules_find(rules, COLLECTION_ENEMIES, json_text(json, "id"));
    const EnemyKind *enemy = &rules->deck.enemies.items[kind];
    if (json_text(json, "move") && !find_move(&rules->deck, enemy->moves, json_text(json, "move")))
        trial_fail(trial, "enemy \"%s\" has no move \"%s\"", json_text(json, "id"),
                   json_text(json, "move"));
    int slot = add_enemy(trial->fight->table, kind, enemy->max_hp, place, NULL);
    if (slot == NOBODY)
        trial_fail(trial, "there are more than %d enemies", MAX_ENEMIES);
    else
        set_actor(trial, slot, json);
}

static void set_fight(Trial *trial, const cJSON *you) {
    Table *table = trial->fight->table;
    const char *encounter = json_text(trial->scenario, "encounter");
    set_out_fight(table,
                  lineup_of(table->rules, encounter ? rules_find(trial->fight->rules,
                                                                 COLLECTION_ENCOUNTERS, encounter)
                                                    : 0));
    table->vm.state.turn = 0; /* so that no status counts as new */
    table->deck.cards_made = table->deck.opening_draw = 0;
    for (Pile pile = 0; pile <= PILE_POWERS; pile++)
        fill_pile(trial, pile, json_get(you, PILES.words[pile]));
    for (int i = 0; i < table->vm.state.enemy_count; i++) {
        Actor *enemy = table->vm.actors[table->vm.state.line[i]];
        enemy->hp = enemy->max_hp = table->rules->enemies.items[enemy->kind].max_hp;
    }
    JSON_EACH (enemy, json_get(trial->scenario, "enemies"))
        set_enemy(trial, enemy, table->vm.state.enemy_count);
    table->vm.state.turn = json_int(trial->scenario, "turn", 1);
    const cJSON *json = json_first(json_get(trial->scenario, "enemies"));
    for (int i = 0; json && i < table->vm.state.enemy_count; i++, json = json->next) {
        int slot = table->vm.state.line[i];
        Span moves = table->rules->enemies.items[table->vm.actors[slot]->kind].moves;
        pick_first_move(table, slot, find_move(table->rules, moves, json_text(json, "move")));
    }
    table->vm.state.turn = 0;
    table->deck.energy = json_int(you, "energy", table->rules->settings.energy);
    table->deck.phase = PHASE_PLAYER;
}

void set_position(Trial *trial) {
    Table *table = trial->fight->table;
    const cJSON *you = json_get(trial->scenario, "you");
    bool fighting =
        json_first(json_get(trial->scenario, "enemies")) || json_get(trial->scenario, "encounter");
    fill_pile(trial, PILE_DECK, json_get(you, "deck"));
    if (fighting)
        set_fight(trial, you);
    for (Pile pile = 0; pile <= PILE_POWERS && !fighting; pile++)
        if (json_first(json_get(you, PILES.words[pile])))
            trial_fail(trial, "you.%s needs a fight: give the scenario \"enemies\"",
                       PILES.words[pile]);
    set_actor(trial, PLAYER, you);
    table->deck.start_hp = table->vm.actors[PLAYER]->hp;
    table->vm.state.turn = fighting ? json_int(trial->scenario, "turn", 1) : 0;
}
