/* The values and conditions that every mode has. */
#include "engine/vm.h"

static int32_t arithmetic(Vm *vm, const Frame *frame, const Op *op) {
    int64_t left = value_of(vm, frame, op->amount);
    int64_t right = value_of(vm, frame, op->second);
    switch (op->opcode) {
    case VALUE_ADD:
        return saturate(left + right);
    case VALUE_SUBTRACT:
        return saturate(left - right);
    case VALUE_MULTIPLY:
        return saturate(left * right);
    case VALUE_DIVIDE:
        return right ? saturate(left / right - (left % right && (left < 0) != (right < 0))) : 0;
    case VALUE_MIN:
        return saturate(left < right ? left : right);
    default:
        return saturate(left > right ? left : right);
    }
}

static int32_t roll(Vm *vm, const Frame *frame, const Op *op) {
    int32_t low = value_of(vm, frame, op->amount);
    int32_t high = value_of(vm, frame, op->second);
    if (high <= low)
        return low;
    vm->rolled = true;
    bool scripted = vm->coins && vm->program->two_sided;
    return vm->pure || vm->luckless || scripted ? low
                                                : random_between(&vm->state.generator, low, high);
}

static int32_t read_state(Vm *vm, const Frame *frame, const Op *op) {
    switch (op->opcode) {
    case VALUE_TURN:
        return vm->state.turn;
    case VALUE_EVENT_AMOUNT:
        return frame->amount;
    case VALUE_HP:
        return subject_of(vm, frame, op)->hp;
    case VALUE_MAX_HP:
        return subject_of(vm, frame, op)->max_hp;
    default:
        return vm->state.enemy_count;
    }
}

static int32_t count_stacks(Vm *vm, const Frame *frame, const Op *op) {
    return stacks_of(vm, selected(frame, op->who), op->ref)->count;
}

static int32_t has_status(Vm *vm, const Frame *frame, const Op *op) {
    return count_stacks(vm, frame, op) != 0;
}

static int32_t status_is_new(Vm *vm, const Frame *frame, const Op *op) {
    const Stacks *stacks = stacks_of(vm, selected(frame, op->who), op->ref);
    return stacks->count && stacks->gained == vm->state.turn;
}

static int32_t status_is(Vm *vm, const Frame *frame, const Op *op) {
    return (frame->event == HOOK_STATUS_GAIN || frame->event == EVENT_STATUS_GAINED ||
            frame->event == EVENT_STATUS_INFLICTED || frame->event == EVENT_WEATHER_CHANGE) &&
           (!was_given(op, OPERAND_REF) || frame->subject == op->ref) &&
           (!was_given(op, OPERAND_FLAG) ||
            vm->program->statuses.items[frame->subject].debuff == op->flag);
}

/* "all" stops at the first that fails, and "any" at the first that holds. */
static int32_t all_or_any(Vm *vm, const Frame *frame, const Op *op) {
    bool decisive = op->opcode == TEST_ANY;
    for (Code code = op->body; code; code = vm->ops[code].last ? 0 : code + 1)
        if ((evaluate(vm, frame, code) != 0) == decisive)
            return decisive;
    return !decisive;
}

static int32_t negate(Vm *vm, const Frame *frame, const Op *op) {
    return !evaluate(vm, frame, op->test);
}

static int32_t compare(Vm *vm, const Frame *frame, const Op *op) {
    /* Bits for less, equal and more. */
    static const uint8_t accepted[] = {[IS_LESS] = 1,     [IS_AT_MOST] = 3, [IS_EQUAL] = 2,
                                       [IS_AT_LEAST] = 6, [IS_MORE] = 4,    [IS_NOT_EQUAL] = 5};
    int32_t left = value_of(vm, frame, op->amount);
    int32_t right = value_of(vm, frame, op->second);
    return accepted[op->word] >> ((left >= right) + (left > right)) & 1;
}

static int32_t chance(Vm *vm, const Frame *frame, const Op *op) {
    return roll_chance(vm, value_of(vm, frame, op->amount));
}

ValueHandler *core_value(Opcode opcode) {
    static ValueHandler *const handlers[OPCODE_COUNT] = {
        [VALUE_ADD] = arithmetic,
        [VALUE_SUBTRACT] = arithmetic,
        [VALUE_MULTIPLY] = arithmetic,
        [VALUE_DIVIDE] = arithmetic,
        [VALUE_MIN] = arithmetic,
        [VALUE_MAX] = arithmetic,
        [VALUE_RANDOM] = roll,
        [VALUE_TURN] = read_state,
        [VALUE_EVENT_AMOUNT] = read_state,
        [VALUE_HP] = read_state,
        [VALUE_MAX_HP] = read_state,
        [VALUE_STACKS] = count_stacks,
        [VALUE_ENEMIES] = read_state,
        [TEST_ALL] = all_or_any,
        [TEST_ANY] = all_or_any,
        [TEST_NOT] = negate,
        [TEST_COMPARE] = compare,
        [TEST_CHANCE] = chance,
        [TEST_HAS_STATUS] = has_status,
        [TEST_STATUS_IS_NEW] = status_is_new,
        [TEST_STATUS_IS] = status_is,
    };
    return handlers[opcode];
}
