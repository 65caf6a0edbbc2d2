/* The effects that every mode has. */
#include "engine/vm.h"

static void run_if(Vm *vm, const Frame *frame, const Op *op) {
    queue_block(vm, frame, passes_guards(vm, frame, op) ? op->body : op->other, 1);
}

static void run_repeat(Vm *vm, const Frame *frame, const Op *op) {
    queue_block(vm, frame, op->body, value_of(vm, frame, op->amount));
}

static void run_for_each_enemy(Vm *vm, const Frame *frame, const Op *op) {
    Frame setting = *frame;
    for (int i = 0; i < vm->state.enemy_count; i++) {
        setting.target = vm->state.line[i];
        queue_block(vm, &setting, op->body, 1);
    }
}

static void give_status(Vm *vm, const Frame *frame, const Op *op, int slot, int32_t amount) {
    apply_status(vm, slot, op->ref, amount, frame->self);
}

static void run_apply_status(Vm *vm, const Frame *frame, const Op *op) {
    affect_targets(vm, frame, op, give_status);
}

static void take_status(Vm *vm, const Frame *frame, const Op *op, int slot, int32_t amount) {
    (void)frame;
    Stacks *stacks = stacks_of(vm, slot, op->ref);
    int32_t taken = stacks->count;
    amount = at_least(0, amount);
    if (was_given(op, OPERAND_AMOUNT))
        taken = at_least(-amount, at_most(amount, taken));
    stacks->count -= taken;
    if (vm->observed && taken)
        NOTICE(vm, NOTICE_STATUS_LOST, slot, NOBODY, .subject = op->ref, .amount = taken,
               .total = stacks->count);
}

static void run_remove_status(Vm *vm, const Frame *frame, const Op *op) {
    affect_targets(vm, frame, op, take_status);
}

static void give_hp(Vm *vm, const Frame *frame, const Op *op, int slot, int32_t amount) {
    (void)frame;
    (void)op;
    heal(vm, slot, amount);
}

static void run_heal(Vm *vm, const Frame *frame, const Op *op) {
    affect_targets(vm, frame, op, give_hp);
}

static void take_hp(Vm *vm, const Frame *frame, const Op *op, int slot, int32_t amount) {
    (void)op;
    lose_hp(vm, slot, at_least(0, amount), frame->self);
}

static void run_lose_hp(Vm *vm, const Frame *frame, const Op *op) {
    affect_targets(vm, frame, op, take_hp);
}

static void give_max_hp(Vm *vm, const Frame *frame, const Op *op, int slot, int32_t amount) {
    (void)frame;
    (void)op;
    Actor *actor = vm->actors[slot];
    int32_t before = actor->max_hp;
    actor->max_hp = at_least(1, saturate((int64_t)before + amount));
    actor->hp = at_most(actor->max_hp, saturate((int64_t)actor->hp + at_least(0, amount)));
    NOTICE(vm, NOTICE_MAX_HP, slot, NOBODY, .amount = actor->max_hp - before,
           .total = actor->max_hp);
}

static void run_gain_max_hp(Vm *vm, const Frame *frame, const Op *op) {
    affect_targets(vm, frame, op, give_max_hp);
}

static void run_end_fight(Vm *vm, const Frame *frame, const Op *op) {
    (void)frame;
    end_fight(vm, (carddb_result)(CARDDB_WIN + op->word), ENDED_BY_EFFECT);
}

EffectHandler *core_effect(Opcode opcode) {
    static EffectHandler *const handlers[OPCODE_COUNT] = {
        [OP_IF] = run_if,
        [OP_REPEAT] = run_repeat,
        [OP_FOR_EACH_ENEMY] = run_for_each_enemy,
        [OP_APPLY_STATUS] = run_apply_status,
        [OP_REMOVE_STATUS] = run_remove_status,
        [OP_HEAL] = run_heal,
        [OP_LOSE_HP] = run_lose_hp,
        [OP_GAIN_MAX_HP] = run_gain_max_hp,
        [OP_END_FIGHT] = run_end_fight,
    };
    return handlers[opcode];
}
