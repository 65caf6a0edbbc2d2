/* Enemies arriving, and picking their moves. */
#include "deck/table.h"

#include <string.h>

static uint32_t slots_in(const Frame *frames, int count) {
    uint64_t slots = 0;
    for (int i = 0; i < count; i++)
        slots |= UINT64_C(1) << frames[i].self | UINT64_C(1) << frames[i].target;
    return (uint32_t)slots;
}

/* A dead enemy's slot is not used again while a frame may still mean that enemy. */
static int free_slot(const Table *table, const Frame *cause) {
    const Vm *vm = &table->vm;
    uint32_t taken = vm->state.alive | 1 << PLAYER;
    if (cause)
        taken |= slots_in(cause, 1) | slots_in(vm->state.stack, vm->state.depth) |
                 slots_in(vm->queue, vm->queued) | UINT32_C(1) << table->deck.acting;
    for (int slot = 1; slot < table->rules->actor_capacity; slot++)
        if (!(taken >> slot & 1))
            return slot;
    return NOBODY;
}

static int move_from_table(Table *table, int slot, const EnemyKind *kind) {
    const TableRow *row = table->rules->rows.items + kind->table.first;
    Frame frame = {.self = (uint8_t)slot, .target = PLAYER};
    for (int i = 0; i < kind->table.count; i++, row++) {
        if (!holds(&table->vm, &frame, row->condition))
            continue;
        const Pair *weights = pairs_of(table->rules, row->weights);
        uint32_t total = (uint32_t)weights[row->weights.count - 1].number;
        int32_t roll = (int32_t)random_below(&table->vm.state.generator, total);
        int passed = 0;
        for (int j = 0; j < row->weights.count - 1; j++)
            passed += roll >= weights[j].number;
        return weights[passed].index;
    }
    return 0;
}

static int next_move(Table *table, int slot) {
    const DeckRules *rules = table->rules;
    Actor *enemy = table->vm.actors[slot];
    const EnemyKind *kind = &rules->enemies.items[enemy->kind];
    if (enemy->moves_picked < kind->opening.count)
        return pairs_of(rules, kind->opening)[enemy->moves_picked++].index;
    /* The table sees the round in which the move will be made. */
    Phase phase = table->deck.phase;
    bool ahead =
        table->vm.state.turn == 0 || (phase >= PHASE_ENEMY_MOVE && phase <= PHASE_NEXT_ROUND);
    table->vm.state.turn += ahead;
    int move = kind->table.count ? move_from_table(table, slot, kind) : 0;
    table->vm.state.turn -= ahead;
    if (move)
        return move;
    move = pairs_of(rules, kind->cycle)[enemy->cycle_at++].index;
    enemy->cycle_at = enemy->cycle_at == kind->cycle.count ? 0 : enemy->cycle_at;
    return move;
}

void set_move(Table *table, int slot, int move) {
    table->vm.actors[slot]->move = (uint16_t)move;
    NOTICE(&table->vm, NOTICE_INTENT, slot, NOBODY, .subject = move);
}

void pick_move(Table *table, int slot) {
    set_move(table, slot, next_move(table, slot));
}

/* The move stands in for the opening's first or, with no opening, is where the cycle starts. */
void pick_first_move(Table *table, int slot, int move) {
    if (!move) {
        pick_move(table, slot);
        return;
    }
    Actor *enemy = table->vm.actors[slot];
    const EnemyKind *kind = &table->rules->enemies.items[enemy->kind];
    const Pair *cycle = pairs_of(table->rules, kind->cycle);
    enemy->moves_picked = kind->opening.count > 0;
    for (int i = kind->cycle.count - 1; i >= 0 && !kind->opening.count; i--)
        if (cycle[i].index == move)
            enemy->cycle_at = (uint16_t)((i + 1) % kind->cycle.count);
    set_move(table, slot, move);
}

int add_enemy(Table *table, int kind_index, int32_t hp, int place, const Frame *cause) {
    Vm *vm = &table->vm;
    State *state = &vm->state;
    int slot = state->enemy_count < MAX_ENEMIES ? free_slot(table, cause) : NOBODY;
    if (slot == NOBODY) {
        end_fight(vm, CARDDB_DRAW, ENDED_ENEMY_LIMIT);
        return NOBODY;
    }
    const EnemyKind *kind = &table->rules->enemies.items[kind_index];
    Actor *enemy = memset(vm->actors[slot], 0, actor_size(vm->program));
    table->deck.last_slot = at_least(slot, table->deck.last_slot);
    enemy->kind = (uint16_t)kind_index;
    enemy->uid = ++table->deck.enemies_made;
    enemy->hp = enemy->max_hp =
        hp ? hp : random_between(&state->generator, kind->min_hp, kind->max_hp);
    enemy->block = kind->block;
    for (int i = state->enemy_count++; i > place; i--)
        state->line[i] = state->line[i - 1];
    state->line[place] = (uint8_t)slot;
    state->alive |= UINT32_C(1) << slot;
    table->deck.yet_to_act &= ~(UINT32_C(1) << slot);
    const Pair *statuses = pairs_of(table->rules, kind->statuses);
    for (int i = 0; i < kind->statuses.count; i++)
        set_stacks(vm, slot, statuses[i].index, statuses[i].number);
    NOTICE(vm, NOTICE_ARRIVED, slot, cause ? cause->self : NOBODY, .total = enemy->hp);
    return slot;
}
