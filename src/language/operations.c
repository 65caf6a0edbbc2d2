#include "language/operations.h"

#include "base/words.h"
#include "language/check.h"

static bool has(const cJSON *json, const char *key) {
    return json_get(json, key) != NULL;
}

static void check_if(Check *check, cJSON *json, const Place *place) {
    if (!has(json, "condition") && !has(json, "chance"))
        check_error(check, "missing_field", place, NULL, "needs a \"condition\" or a \"chance\"");
}

static void check_own_status(Check *check, cJSON *json, const Place *place) {
    if (!has(json, "status") && !enclosing(place, &STATUS_SHAPE))
        check_error(check, "missing_field", place, NULL,
                    "needs a \"status\"; only a status's own triggers and rules can leave it out");
}

static void check_add_card(Check *check, cJSON *json, const Place *place) {
    if (has(json, "card") && has(json, "cards"))
        check_error(check, "conflict", place, NULL, "has both \"card\" and \"cards\"; keep one");
    else if (has(json, "cards") && !json_first(json_get(json, "cards")))
        check_error(check, "out_of_range", place, NULL, "has no \"cards\" to pick from");
    else if (cJSON_GetArraySize(json_get(json, "cards")) > MAX_DECK_CARDS)
        check_error(check, "limit", place, NULL, "is past the limit of %d cards to pick from",
                    MAX_DECK_CARDS);
    else if (has(json, "cards") &&
             json_int(json, "amount", 1) > cJSON_GetArraySize(json_get(json, "cards")))
        check_error(check, "out_of_range", place, NULL,
                    "picks each of its \"cards\" once at most, so its \"amount\" is too large");
    else if (!has(json, "card") && !has(json, "cards") && !enclosing(place, &DECK_CARD_SHAPE) &&
             !enclosing(place, &TRIGGER_SHAPE))
        check_error(check, "missing_field", place, NULL, "needs a \"card\"");
}

/* Whether a card can be played is asked many times over, so the answer must hold still. */
static void check_may_roll(Check *check, cJSON *json, const Place *place) {
    (void)json;
    for (const Place *at = place; at->parent; at = at->parent) {
        if (same(at->key, "effects"))
            return;
        const Place *owner = at->parent;
        if (same(at->key, "requires") ||
            (owner->shape == &RULE_SHAPE && same(json_text(owner->json, "on"), "card.play")))
            check_error(check, "conflict", place, NULL,
                        "rolls, but whether a card can be played cannot depend on chance");
    }
}

static bool is_reacting(const Place *place) {
    return enclosing(place, &TRIGGER_SHAPE) || enclosing(place, &RULE_SHAPE);
}

static void check_x(Check *check, cJSON *json, const Place *place) {
    (void)json;
    if (!enclosing(place, &DECK_CARD_SHAPE) || is_reacting(place))
        check_error(check, "conflict", place, NULL,
                    "exists only while a card is played; keep it as the stacks of a status");
}

static void check_event_amount(Check *check, cJSON *json, const Place *place) {
    (void)json;
    if (!is_reacting(place))
        check_error(check, "conflict", place, NULL, "exists only in a trigger or a rule");
}

static void check_divisor(Check *check, cJSON *json, const Place *place) {
    if (json_int(json, "right", 1) == 0)
        check_error(check, "out_of_range", place, NULL, "divides by 0");
}

static void check_has_arguments(Check *check, cJSON *json, const Place *place) {
    if (cJSON_GetArraySize(json) < 2)
        check_error(check, "missing_field", place, NULL, "has nothing to test for");
}

// clang-format off
#define TYPE {"type", FIELD_OPERATION, .flags = REQUIRED}
#define GUARDS                                                                                     \
    {"condition", FIELD_CONDITION, .help = "The effect happens only if this holds."},              \
    {"chance", FIELD_VALUE, ZERO_UP, .max = 100, .help = "The percent chance that it happens."}

#define OPERATION(its_role, its_name, its_text, its_help)                                          \
    .role = (its_role), .name = (its_name), .text = (its_text), .help = (its_help),                \
    .flags = SHAPE_RUNS
#define EFFECT(name, text, help, ...)                                                              \
    OPERATION(FIELD_EFFECT, name, text, help), .fields = FIELDS(TYPE, __VA_ARGS__, GUARDS)
#define VALUE(name, text, help, ...)                                                               \
    OPERATION(FIELD_VALUE, name, text, help), .fields = FIELDS(TYPE, __VA_ARGS__)
#define VARIABLE(name, text, help) OPERATION(FIELD_VALUE, name, text, help), .fields = FIELDS(TYPE)
#define CONDITION(name, text, help, ...)                                                           \
    OPERATION(FIELD_CONDITION, name, text, help), .fields = FIELDS(TYPE, __VA_ARGS__)

#define AMOUNT(its_flags) {"amount", FIELD_VALUE, REQUIRED | (its_flags), .operand = OPERAND_AMOUNT}
#define AMOUNT_OR_1(its_flags)                                                                     \
    {"amount", FIELD_VALUE, (its_flags), .operand = OPERAND_AMOUNT, .fallback = 1}
#define TARGET(who)                                                                                \
    {"target", FIELD_WORD, .words = &SELECTORS, .operand = OPERAND_WHO, .fallback = (who)}
#define OF(who) {"of", FIELD_WORD, .words = &SUBJECTS, .operand = OPERAND_WHO, .fallback = (who)}
#define REFERENCE(name, collection, its_flags)                                                     \
    {name, FIELD_REFERENCE, (its_flags), .refers = (collection), .operand = OPERAND_REF}
#define STATUS(its_flags) REFERENCE("status", COLLECTION_STATUSES, its_flags)
#define WORD(name, vocabulary, slot, its_flags)                                                    \
    {name, FIELD_WORD, (its_flags), .words = &(vocabulary), .operand = (slot)}
#define FLAG(name) {name, FIELD_BOOL, .operand = OPERAND_FLAG}
#define EFFECTS {"effects", FIELD_EFFECT, IS_LIST | REQUIRED, .operand = OPERAND_BODY}
#define CONDITIONS {"conditions", FIELD_CONDITION, IS_LIST | REQUIRED, .operand = OPERAND_BODY}
#define WHERE {"where", FIELD_CONDITION, .operand = OPERAND_TEST}
#define PICK WORD("pick", PICKS, OPERAND_WORD, 0)
#define PICKING PICK, WHERE, FLAG("upTo")
#define FROM WORD("from", SOURCE_PILES, OPERAND_FROM, 0)
#define LEFT {"left", FIELD_VALUE, REQUIRED, .operand = OPERAND_AMOUNT}
#define RIGHT {"right", FIELD_VALUE, REQUIRED, .operand = OPERAND_SECOND}

const Shape OPERATIONS[OPCODE_COUNT] = {
    [OP_IF] = {EFFECT("if", "{effects}[; otherwise {else}]",
        "Runs `effects` if its `condition` and `chance` pass, and `else` if not.",
        EFFECTS, {"else", FIELD_EFFECT, IS_LIST, .operand = OPERAND_OTHER}), .check = check_if},
    [OP_REPEAT] = {EFFECT("repeat", "{times} {times|time|times}, {effects}",
        "Runs `effects` several times.",
        {"times", FIELD_VALUE, REQUIRED | ZERO_UP, .operand = OPERAND_AMOUNT}, EFFECTS)},
    [OP_FOR_EACH_ENEMY] = {EFFECT("for_each_enemy", "for each enemy, {effects}",
        "Runs `effects` with each living enemy as the target, from left to right.", EFFECTS)},
    [OP_APPLY_STATUS] = {EFFECT("apply_status",
        "[{target=self}gain {amount} {status}|apply {amount} {status}{@to}]",
        "Adds stacks of a status.",
        STATUS(REQUIRED), AMOUNT_OR_1(0), WORD("target", SELECTORS, OPERAND_WHO, REQUIRED))},
    [OP_REMOVE_STATUS] = {EFFECT("remove_status",
        "[{target=self}lose|remove] [{amount?}{amount}|all] [{status}|{amount|stack|stacks}]{@from}",
        "Takes stacks away: all of them if there is no `amount`. A status can leave out `status` "
        "to mean itself.",
        STATUS(0), {"amount", FIELD_VALUE, ZERO_UP, .operand = OPERAND_AMOUNT},
        TARGET(SELECT_SELF)), .check = check_own_status},
    [OP_HEAL] = {EFFECT("heal", "[{target=self}heal|restore] {amount} HP{@to}",
        "Restores HP, up to the maximum.", AMOUNT(ZERO_UP), TARGET(SELECT_SELF))},
    [OP_LOSE_HP] = {EFFECT("lose_hp", "[{target=self}lose|remove] {amount} HP{@from}",
        "Takes HP away, whatever the block.", AMOUNT(ZERO_UP), TARGET(SELECT_SELF))},
    [OP_GAIN_MAX_HP] = {EFFECT("gain_max_hp", "[{target=self}gain|give] {amount} max HP{@to}",
        "Raises maximum HP and HP alike. A negative amount lowers the maximum, to 1 at least.",
        AMOUNT(0), TARGET(SELECT_SELF))},
    [OP_END_FIGHT] = {EFFECT("end_fight", "end the fight as a {result}",
        "Ends the fight, with the player's result.",
        WORD("result", RESULTS, OPERAND_WORD, REQUIRED))},
    [OP_DAMAGE] = {EFFECT("damage",
        "deal {amount} damage[{target=self} to {target}|{@to}]"
        "[{times?} {times} {times|time|times}]",
        "Block absorbs it first. It is an attack, which rules modify and triggers notice, unless "
        "`plain` is true, as it is by default in a trigger or a rule.",
        AMOUNT(ZERO_UP), {"times", FIELD_VALUE, ZERO_UP, .operand = OPERAND_SECOND, .fallback = 1},
        TARGET(SELECT_TARGET), FLAG("plain"))},
    [OP_BLOCK] = {EFFECT("block", "[{target=self}gain|give] {amount} block{@to}",
        "Adds block. `block.gain` rules modify it unless `plain` is true, as it is by default in "
        "a trigger or a rule.", AMOUNT(ZERO_UP), TARGET(SELECT_SELF), FLAG("plain"))},
    [OP_ENERGY] = {EFFECT("energy", "gain {amount} energy",
        "Gives the player energy, or with a negative amount takes it, down to 0.", AMOUNT(0))},
    [OP_DRAW] = {EFFECT("draw", "draw {#amount}",
        "Draws cards. With `where`, `upTo` or a `pick` other than `top`, it searches the draw "
        "pile and never reshuffles.", AMOUNT_OR_1(ZERO_UP), PICKING)},
    [OP_DISCARD] = {EFFECT("discard", "discard {#amount}[{from?} from {from}]",
        "Discards cards.", AMOUNT_OR_1(ZERO_UP), FROM, PICKING)},
    [OP_EXHAUST] = {EFFECT("exhaust", "exhaust {#amount}[{from?} from {from}]",
        "Exhausts cards.", AMOUNT_OR_1(ZERO_UP), FROM, PICKING)},
    [OP_UPGRADE_HAND] = {EFFECT("upgrade_hand", "upgrade {#amount} in {from} for this fight",
        "Upgrades cards that have an upgrade to come: all of them, unless it has an `amount` or "
        "a `pick`.", AMOUNT_OR_1(ZERO_UP), FROM, PICKING)},
    [OP_MOVE_CARD] = {EFFECT("move_card", "move {#amount} from {from} to {to}",
        "Moves cards between piles.",
        AMOUNT_OR_1(ZERO_UP), FROM, WORD("to", DESTINATIONS, OPERAND_TO, REQUIRED), PICKING)},
    [OP_CHANGE_COST] = {EFFECT("change_cost",
        "the cost of {#count} in {from} is [{how=set}set to {amount}|{+amount}] {until}",
        "Adds `amount` to the cost of `count` cards, or sets it. X and unplayable cards are "
        "passed over.",
        {"amount", FIELD_VALUE, REQUIRED, .operand = OPERAND_SECOND},
        WORD("how", COST_CHANGES, OPERAND_REF, 0), WORD("until", UNTILS, OPERAND_TO, 0),
        {"count", FIELD_VALUE, ZERO_UP, .operand = OPERAND_AMOUNT, .fallback = 1}, FROM, PICKING)},
    [OP_ADD_CARD] = {EFFECT("add_card",
        "add [{pick=all}one each of {cards}|{#amount} out of {cards}|{amount} {card}|"
        "{amount} {amount|copy|copies} of this card] to {to}",
        "Makes cards for this fight: copies of `card`, or picks from `cards`, or else copies of "
        "the card in question.",
        REFERENCE("card", COLLECTION_CARDS, 0),
        {"cards", FIELD_REFERENCE, IS_LIST, .refers = COLLECTION_CARDS, .operand = OPERAND_BODY},
        AMOUNT_OR_1(ZERO_UP), WORD("to", DESTINATIONS, OPERAND_TO, 0), PICK),
        .check = check_add_card},
    [OP_ADD_CARD_TO_DECK] = {EFFECT("add_card_to_deck", "add {amount} {card} to your deck",
        "Adds to the run's deck, for the fights to come.",
        REFERENCE("card", COLLECTION_CARDS, REQUIRED), AMOUNT_OR_1(ZERO_UP))},
    [OP_SUMMON] = {EFFECT("summon", "summon {amount} {enemy}[{hp?} with HP equal to {hp}]",
        "Puts new enemies just left of the summoner, or else at the end of the line. One that "
        "comes in the enemies' turn waits for the next.",
        REFERENCE("enemy", COLLECTION_ENEMIES, REQUIRED), AMOUNT_OR_1(ZERO_UP),
        {"hp", FIELD_VALUE, ZERO_UP, .operand = OPERAND_SECOND})},
    [OP_LEAVE] = {EFFECT("leave", "[{target=self}leave the fight|make {target} leave the fight]",
        "Takes an enemy out of the fight without its dying.", TARGET(SELECT_SELF))},
    [OP_SET_MOVE] = {EFFECT("set_move", "prepare {move}",
        "In an enemy: makes one of its moves the next.",
        REFERENCE("move", COLLECTION_OWN_MOVES, REQUIRED))},

    [VALUE_ADD] = {VALUE("add", "{left} + {right}", "The sum.", LEFT, RIGHT)},
    [VALUE_SUBTRACT] = {VALUE("subtract", "{left} - {right}", "The difference.", LEFT, RIGHT)},
    [VALUE_MULTIPLY] = {VALUE("multiply", "{left} × {right}", "The product.", LEFT, RIGHT)},
    [VALUE_DIVIDE] = {VALUE("divide", "{left} / {right}",
        "The quotient, rounded down; 0 if `right` comes to 0.", LEFT, RIGHT),
        .check = check_divisor},
    [VALUE_MIN] = {VALUE("min", "the lesser of {left} and {right}", "The lesser.", LEFT, RIGHT)},
    [VALUE_MAX] = {VALUE("max", "the greater of {left} and {right}", "The greater.",
        LEFT, RIGHT)},
    [VALUE_RANDOM] = {VALUE("random", "{min} to {max}", "A uniform roll, both ends included.",
        {"min", FIELD_VALUE, REQUIRED, .operand = OPERAND_AMOUNT},
        {"max", FIELD_VALUE, REQUIRED, .operand = OPERAND_SECOND}), .check = check_may_roll},
    [VALUE_TURN] = {VARIABLE("turn", "the turn number",
        "The round, from 1. In a move table, the round in which the move will be made.")},
    [VALUE_EVENT_AMOUNT] = {VARIABLE("event_amount", "that amount",
        "In a trigger, the event's number. In a rule, the number so far."),
        .check = check_event_amount},
    [VALUE_HP] = {VALUE("hp", "{of} HP", "Current HP.", OF(SELECT_SELF))},
    [VALUE_MAX_HP] = {VALUE("max_hp", "{of} max HP", "Maximum HP.", OF(SELECT_SELF))},
    [VALUE_STACKS] = {VALUE("stacks", "{of} [{status}|stacks]",
        "Stacks of a status. A status can leave out `status` to mean itself.",
        STATUS(0), OF(SELECT_SELF)), .check = check_own_status},
    [VALUE_ENEMIES] = {VARIABLE("enemies", "the number of enemies", "Living enemies.")},
    [VALUE_X] = {VARIABLE("x", "X", "The X of an X card; for another card, the energy paid."),
        .check = check_x},
    [VALUE_BLOCK] = {VALUE("block", "{of} block", "Current block.", OF(SELECT_SELF))},
    [VALUE_ENERGY] = {VARIABLE("energy", "your energy", "The player's energy.")},
    [VALUE_CARDS_PLAYED] = {VARIABLE("cards_played", "the number of cards played this turn",
        "Cards played this turn. A card counts once it is paid for.")},
    [VALUE_CARD_COST] = {VARIABLE("card_cost", "the card's cost",
        "The printed cost of the card in question; 0 for X.")},
    [VALUE_DECK_SIZE] = {VALUE("cards.deck_size", "the number of cards in your deck[ where {where}]",
        "Cards in the run's deck.", WHERE)},
    [VALUE_DRAW] = {VALUE("cards.draw", "the number of cards in your draw pile[ where {where}]",
        "Cards in the draw pile.", WHERE)},
    [VALUE_HAND] = {VALUE("cards.hand", "the number of cards in your hand[ where {where}]",
        "Cards in the hand.", WHERE)},
    [VALUE_DISCARD] = {VALUE("cards.discard", "the number of cards in your discard pile[ where {where}]",
        "Cards in the discard pile.", WHERE)},
    [VALUE_EXHAUST] = {VALUE("cards.exhaust", "the number of cards in your exhaust pile[ where {where}]",
        "Cards in the exhaust pile.", WHERE)},

    [TEST_ALL] = {CONDITION("all", "{conditions, and }", "Every one holds.", CONDITIONS)},
    [TEST_ANY] = {CONDITION("any", "either {conditions, or }", "At least one holds.", CONDITIONS)},
    [TEST_NOT] = {CONDITION("not", "{!condition}", "It does not hold.",
        {"condition", FIELD_CONDITION, REQUIRED, .operand = OPERAND_TEST})},
    [TEST_COMPARE] = {CONDITION("compare", "{left} {is} {right}", "Compares two values.",
        LEFT, WORD("is", COMPARISONS, OPERAND_WORD, REQUIRED), RIGHT)},
    [TEST_CHANCE] = {CONDITION("chance", "a {amount}% chance comes up",
        "Holds `amount` times in 100.", AMOUNT(ZERO_UP)), .check = check_may_roll},
    [TEST_HAS_STATUS] = {CONDITION("has_status", "{^of} {status}",
        "The status's stacks are not 0.", STATUS(REQUIRED), OF(SELECT_SELF))},
    [TEST_STATUS_IS_NEW] = {CONDITION("status_is_new",
        "[{status?}{of} {status}|this] is{~ not} new this round",
        "The status went from no stacks to some in this round. A status can leave out `status` to "
        "mean itself.", STATUS(0), OF(SELECT_SELF)), .check = check_own_status},
    [TEST_STATUS_IS] = {CONDITION("status_is",
        "the status is{~ not}[ {status}][{debuff=true} a debuff][{debuff=false} no debuff]",
        "On `status.gain` and `status.gained`: tests the status being gained.",
        STATUS(0), FLAG("debuff")), .check = check_has_arguments},
    [TEST_CARD_IS] = {CONDITION("card_is",
        "the card is{~ not}[ {card}][{upgraded=true} upgraded][{upgraded=false} not upgraded]"
        "[{rarity?} {rarity}][{cardType?} {cardType}][{keyword?} one with {keyword}]",
        "Tests the card in question: the candidate of a `where`, the card of an event or hook, or "
        "the one being played. All that is given must match; `card` matches either version.",
        REFERENCE("card", COLLECTION_CARDS, 0), WORD("cardType", CARD_TYPES, OPERAND_WORD, 0),
        WORD("rarity", RARITIES, OPERAND_FROM, 0), WORD("keyword", KEYWORDS, OPERAND_TO, 0),
        FLAG("upgraded")), .check = check_has_arguments},
    [TEST_DECK_HAS_CARD] = {CONDITION("deck_has_card",
        "your deck {~does not have|has} [{amount?}{amount} ]{card}",
        "The run's deck has at least `amount` copies. `ID` counts both versions, `ID+` the "
        "upgraded.", REFERENCE("card", COLLECTION_CARDS, REQUIRED), AMOUNT_OR_1(ZERO_UP))},
    [TEST_LAST_MOVE] = {CONDITION("last_move",
        "[{times?}the last {times} moves were|the last move was]{~ not} {move}",
        "In an enemy: its last `times` moves were all this one.",
        REFERENCE("move", COLLECTION_OWN_MOVES, REQUIRED),
        {"times", FIELD_VALUE, ZERO_UP, .operand = OPERAND_AMOUNT, .fallback = 1})},
    [TEST_INTENDS] = {CONDITION("intends", "{of} intent is{~ not} {intent}",
        "An enemy's next move has this intent.",
        WORD("intent", INTENTS, OPERAND_WORD, REQUIRED), OF(SELECT_TARGET))},
    [TEST_REASON_IS] = {CONDITION("reason_is", "the draw is for {reason}",
        "On `card.draw` and `cards.drawn`: why cards are drawn.",
        WORD("reason", DRAW_REASONS, OPERAND_WORD, REQUIRED))},
    [TEST_REWARD_IS] = {CONDITION("reward_is", "the reward is for {kind}",
        "On `card.offer` and `cards.offered`: the kind of reward.",
        WORD("kind", REWARD_KINDS, OPERAND_WORD, REQUIRED))},
};
// clang-format on

const Shape *find_operation(FieldType role, const char *name) {
    if (!name)
        return NULL;
    for (size_t i = 0; i < OPCODE_COUNT; i++)
        if (OPERATIONS[i].role == role && same(OPERATIONS[i].name, name))
            return &OPERATIONS[i];
    for (size_t i = 0; i < OPCODE_COUNT; i++)
        if (OPERATIONS[i].role == role && words_match(OPERATIONS[i].name, name))
            return &OPERATIONS[i];
    return NULL;
}

const char *role_name(FieldType role) {
    if (role == FIELD_EFFECT)
        return "effect";
    return role == FIELD_VALUE ? "value" : "condition";
}

Pick pick_of(const Shape *operation, const cJSON *effect) {
    if (has(effect, "pick"))
        return (Pick)shape_number(operation, effect, "pick");
    if (opcode_of(operation) == OP_DRAW && !json_flag(effect, "upTo"))
        return PICK_TOP;
    if (opcode_of(operation) == OP_UPGRADE_HAND && !has(effect, "amount"))
        return PICK_ALL;
    return PICK_CHOSEN;
}

static bool mentions_target(FieldType role, const cJSON *tree, bool reading_only) {
    if (cJSON_IsArray(tree)) {
        JSON_EACH (item, tree)
            if (mentions_target(role, item, reading_only))
                return true;
        return false;
    }
    const Shape *operation = find_operation(role, json_text(tree, "type"));
    if (!operation)
        return false;
    EACH_FIELD (field, operation) {
        if (field->operand == OPERAND_WHO && !(reading_only && role == FIELD_EFFECT)) {
            int32_t who = field_number(field, tree);
            if (who == SELECT_TARGET || who == SELECT_ENEMY)
                return true;
        }
        bool has_own_target =
            opcode_of(operation) == OP_FOR_EACH_ENEMY && field->operand == OPERAND_BODY;
        if (holds_objects(field) && !has_own_target &&
            mentions_target(field->type, json_get(tree, field->name), reading_only))
            return true;
    }
    return false;
}

bool needs_target(FieldType role, const cJSON *tree) {
    return mentions_target(role, tree, false);
}

bool reads_target(const Shape *shape, const cJSON *record) {
    EACH_FIELD (field, shape) {
        const cJSON *item = json_get(record, field->name);
        if (field->type > FIELD_RECORD && mentions_target(field->type, item, true))
            return true;
        if (field->shape == &TRIGGER_SHAPE || field->shape == &RULE_SHAPE)
            JSON_EACH (listener, item)
                if (reads_target(field->shape, listener))
                    return true;
    }
    return false;
}
