/* The actors as an interface shows them, and the whole view as JSON. */
#include "play/fight.h"

static int slot_of(const carddb_fight *fight, size_t actor) {
    const State *state = &fight->table->vm.state;
    if (fight->in_hook || actor > (size_t)state->enemy_count)
        return NOBODY;
    return actor == 0 ? PLAYER : state->line[actor - 1];
}

static void describe_move(carddb_fight *fight, int slot, carddb_actor *shown) {
    int index = fight->table->vm.actors[slot]->move;
    const Move *move = &fight->rules->deck.moves.items[index];
    Buffer *text = &fight->answers.move.text;
    Live live = {fight, language_of(fight), {.self = (uint8_t)slot, .target = PLAYER}, move->ops};
    Describer describer = live_describer(&live);
    describer.of_enemy = true;
    buffer_truncate(text, 0);
    describe_rules(text, &describer, move->json);
    shown->move = json_text(move->json, "id");
    shown->move_name = move_name(fight, index);
    shown->move_text = buffer_text(text);
    shown->intent = INTENTS.words[move->intent];
    foresee_attack(fight, slot, &shown->damage, &shown->hits);
}

const carddb_actor *carddb_fight_actor(carddb_fight *fight, size_t actor) {
    int slot = slot_of(fight, actor);
    if (slot == NOBODY)
        return NULL;
    const Actor *state = fight->table->vm.actors[slot];
    const cJSON *json = fight->rules->deck.enemies.items[state->kind].json;
    carddb_actor *shown = &fight->answers.actor;
    *shown = (carddb_actor){actor_uid(fight->answers.move.actor, state->uid),
                            json_text(json, "id"),
                            slot == PLAYER ? "You" : display_name(json, language_of(fight)),
                            state->hp,
                            state->max_hp,
                            .block = state->block};
    if (slot != PLAYER)
        describe_move(fight, slot, shown);
    return shown;
}

static const carddb_stacks *show_stacks(carddb_fight *fight, const Status *status, int32_t count) {
    const char *language = language_of(fight);
    Buffer *text = &fight->answers.status.text;
    Live live = {fight, .language = language};
    Describer describer = live_describer(&live);
    buffer_truncate(text, 0);
    if (translated(status->json, "description", language))
        buffer_add(text, translated(status->json, "description", language));
    else
        describe_rules(text, &describer, status->json);
    fight->answers.stacks = (carddb_stacks){json_text(status->json, "id"),
                                            display_name(status->json, language),
                                            buffer_text(text),
                                            count,
                                            status->debuff,
                                            status->permanent};
    return &fight->answers.stacks;
}

const carddb_stacks *carddb_fight_status(carddb_fight *fight, size_t actor, size_t index) {
    const Program *program = &fight->rules->deck.program;
    const Actor *state = fight->table->vm.actors[slot_of(fight, actor)];
    for (size_t i = 1; i < program->statuses.count; i++) {
        const Status *status = &program->statuses.items[i];
        bool lapsed = fight->route.stops && !in_fight(fight->table) && !status->permanent;
        if (state->statuses[i].count && !status->hidden && !lapsed && index-- == 0)
            return show_stacks(fight, status, state->statuses[i].count);
    }
    return NULL;
}

typedef struct View {
    carddb_fight *fight;
    bool complete;
} View;

static cJSON *put(View *view, cJSON *container, const char *key, cJSON *item) {
    item = json_put(container, key, item);
    view->complete &= item != NULL;
    return item;
}

static void put_text(View *view, cJSON *object, const char *key, const char *text) {
    if (text)
        put(view, object, key, cJSON_CreateString(text));
}

static void put_number(View *view, cJSON *object, const char *key, int32_t number) {
    put(view, object, key, cJSON_CreateNumber(number));
}

static void put_actor(View *view, cJSON *json, size_t index, const carddb_actor *actor) {
    put_text(view, json, "uid", actor->uid);
    put_text(view, json, "id", actor->id);
    put_text(view, json, "name", actor->name);
    put_number(view, json, "hp", actor->hp);
    put_number(view, json, "max_hp", actor->max_hp);
    put_number(view, json, "block", actor->block);
    if (actor->move) {
        put_text(view, json, "move", actor->move);
        put_text(view, json, "intent", actor->intent);
        put_number(view, json, "damage", actor->damage);
        put_number(view, json, "hits", actor->hits);
    }
    cJSON *statuses = put(view, json, "statuses", cJSON_CreateObject());
    const carddb_stacks *stacks;
    for (size_t i = 0; (stacks = carddb_fight_status(view->fight, index, i)); i++)
        put_number(view, statuses, stacks->id, stacks->count);
}

static void put_pile(View *view, cJSON *json, const char *name) {
    cJSON *list = put(view, json, name, cJSON_CreateArray());
    carddb_cards *cards;
    view->complete &= carddb_fight_pile(view->fight, name, &cards, NULL) == CARDDB_OK;
    const carddb_card *card;
    for (size_t i = 0; (card = carddb_cards_get(cards, i)); i++) {
        cJSON *item = put(view, list, NULL, cJSON_CreateObject());
        put_text(view, item, "uid", card->uid);
        put_text(view, item, "id", card->id);
        put_text(view, item, "name", card->name);
        if (card->cost >= 0)
            put_number(view, item, "cost", card->cost);
        put_text(view, item, "cost", card->cost == CARDDB_COST_X ? "x" : NULL);
        put_text(view, item, "text", card->text);
        put_text(view, item, "refusal", card->refusal);
    }
    carddb_cards_free(cards);
}

carddb_status carddb_fight_view(carddb_fight *fight, char **json, carddb_error *error) {
    *json = NULL;
    TRY(refuse_in_hook(fight, error));
    View view = {fight, true};
    cJSON *root = cJSON_CreateObject();
    const carddb_fight_info *info = carddb_fight_about(fight);
    put_text(&view, root, "result", info->result ? RESULTS.words[info->result - 1] : NULL);
    put_text(&view, root, "reason", info->reason);
    put_number(&view, root, "turn", info->turn);
    put_number(&view, root, "energy", info->energy);
    put_text(&view, root, "prompt", info->prompt);
    put_actor(&view, put(&view, root, "you", cJSON_CreateObject()), 0,
              carddb_fight_actor(fight, 0));
    cJSON *enemies = put(&view, root, "enemies", cJSON_CreateArray());
    const carddb_actor *enemy;
    for (size_t i = 1; (enemy = carddb_fight_actor(fight, i)); i++)
        put_actor(&view, put(&view, enemies, NULL, cJSON_CreateObject()), i, enemy);
    for (Pile pile = 0; pile <= PILE_DECK; pile++)
        put_pile(&view, root, PILES.words[pile]);
    put_pile(&view, root, "choice");
    return json_finish(root, view.complete, json, error);
}
