/* The effect language: every effect, value and condition. */
#ifndef LANGUAGE_OPERATIONS_H
#define LANGUAGE_OPERATIONS_H

#include "language/shape.h"

typedef enum Opcode {
    OP_IF,
    OP_REPEAT,
    OP_FOR_EACH_ENEMY,
    OP_APPLY_STATUS,
    OP_REMOVE_STATUS,
    OP_HEAL,
    OP_LOSE_HP,
    OP_GAIN_MAX_HP,
    OP_END_FIGHT,
    OP_DAMAGE,
    OP_BLOCK,
    OP_ENERGY,
    OP_DRAW,
    OP_DISCARD,
    OP_EXHAUST,
    OP_UPGRADE_HAND,
    OP_MOVE_CARD,
    OP_CHANGE_COST,
    OP_ADD_CARD,
    OP_ADD_CARD_TO_DECK,
    OP_SUMMON,
    OP_LEAVE,
    OP_SET_MOVE,
    OP_MODIFY_STATS,
    OP_RESET_STATS,
    OP_MANIPULATE_PP,
    OP_FIELD_EFFECT,
    OP_COUNTER,
    OP_PRIORITY,
    OP_MECHANIC_OVERRIDE,
    OP_STANCE,
    OP_COPY_MOVE,
    OP_SWITCH,

    VALUE_ADD,
    VALUE_SUBTRACT,
    VALUE_MULTIPLY,
    VALUE_DIVIDE,
    VALUE_MIN,
    VALUE_MAX,
    VALUE_RANDOM,
    VALUE_TURN,
    VALUE_EVENT_AMOUNT,
    VALUE_HP,
    VALUE_MAX_HP,
    VALUE_STACKS,
    VALUE_ENEMIES,
    VALUE_X,
    VALUE_BLOCK,
    VALUE_ENERGY,
    VALUE_CARDS_PLAYED,
    VALUE_CARD_COST,
    VALUE_DECK_SIZE,
    VALUE_DRAW,
    VALUE_HAND,
    VALUE_DISCARD,
    VALUE_EXHAUST,
    VALUE_LEVEL,
    VALUE_STAT,
    VALUE_STAGES,
    VALUE_WEIGHT,
    VALUE_DAMAGE_TAKEN,
    VALUE_DAMAGE_DEALT,
    VALUE_POWER,

    TEST_ALL,
    TEST_ANY,
    TEST_NOT,
    TEST_COMPARE,
    TEST_CHANCE,
    TEST_HAS_STATUS,
    TEST_STATUS_IS_NEW,
    TEST_STATUS_IS,
    TEST_CARD_IS,
    TEST_DECK_HAS_CARD,
    TEST_LAST_MOVE,
    TEST_INTENDS,
    TEST_REASON_IS,
    TEST_REWARD_IS,
    TEST_ALWAYS,
    TEST_ON_HIT,
    TEST_AFTER_HIT,
    TEST_AFTER_USE,
    TEST_ON_CRITICAL,
    TEST_LUCKY_50,
    TEST_UNLUCKY_50,
    TEST_SUPER_EFFECTIVE,
    TEST_NOT_SUPER_EFFECTIVE,
    TEST_RESISTED,
    TEST_STATUS_MOVE,
    TEST_SAME_MOVE,
    TEST_HAS_MOVED,
    TEST_FIRST_TURN,
    TEST_MOVES_FIRST,
    TEST_FOE_ATTACKS,
    TEST_FROM_FOE,
    TEST_THIS_TURN,
    TEST_REST_OF_BATTLE,
    TEST_NEXT_TURN,
    TEST_TURN_AFTER_NEXT,
    TEST_ON_CHARGING,
    TEST_AFTER_CHARGING,
    TEST_LOW_HP,
    TEST_HIGH_HP,
    TEST_DAMAGED_THIS_TURN,
    TEST_STATUS,
    TEST_WEATHER,
    TEST_TYPE,
    TEST_MOVE_TYPE,
    TEST_MOVE_FLAG,
    TEST_CATEGORY,
    TEST_STAT,

    OPCODE_COUNT
} Opcode;

extern const Shape OPERATIONS[OPCODE_COUNT];

static inline Opcode opcode_of(const Shape *operation) {
    return (Opcode)(operation - OPERATIONS);
}

/* `role` is FIELD_EFFECT, FIELD_VALUE or FIELD_CONDITION. NULL if there is no such operation. */
const Shape *find_operation(FieldType role, const char *name);

/* "effect", "value" or "condition". */
const char *role_name(FieldType role);

/* Whether a condition, as the whole of an effect's, says when it happens or how long it lasts. */
bool is_timing(const Shape *condition);

/* How a checked pile effect picks its cards, whether or not it says so. */
Pick pick_of(const Shape *operation, const cJSON *effect);

/* Whether an effect, value or condition, or a list of them, needs a target to be given. */
bool needs_target(FieldType role, const cJSON *tree);

/* Whether a record has a value or condition that is `of` its target. */
bool reads_target(const Shape *shape, const cJSON *record);

#endif
