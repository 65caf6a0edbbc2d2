/* Statuses of creatures, sides and the field. */
#include "battle/battle.h"

static const Status *kind_of_status(const Battle *battle, int status) {
    return &battle->rules->program->statuses.items[status];
}

static void tell_of_weather(Battle *battle, int status) {
    int32_t group = kind_of_status(battle, status)->group;
    for (int side = 0; side < 2 && group && group == battle->rules->settings.weather_group; side++)
        if (is_alive(&battle->vm, active_of(battle, side)))
            TELL(battle, EVENT_WEATHER_CHANGE, active_of(battle, side), NOBODY, .subject = status);
}

static void clear_status(Battle *battle, int holder, int status) {
    Stacks *stacks = &battle->vm.actors[holder]->statuses[status];
    if (stacks->count)
        NOTICE(&battle->vm, NOTICE_STATUS_LOST, holder, NOBODY, .subject = status,
               .amount = stacks->count);
    *stacks = (Stacks){0};
}

void end_status(Battle *battle, int holder, int status) {
    bool had = battle->vm.actors[holder]->statuses[status].count;
    clear_status(battle, holder, status);
    if (had)
        tell_of_weather(battle, status);
}

static bool is_immune(const Battle *battle, int slot, const Status *kind) {
    const Member *member = &battle->rules->members[slot];
    const Pair *types = battle->rules->program->pairs.items + kind->immune_types.first;
    for (int i = 0; i < kind->immune_types.count; i++)
        if (types[i].index == member->types[0] || types[i].index == member->types[1])
            return true;
    return false;
}

/* Another status of the same group that the holder has, or 0. */
static int rival_of(const Battle *battle, int holder, int status) {
    int32_t group = kind_of_status(battle, status)->group;
    for (int other = 1; group && other < (int)battle->rules->program->statuses.count; other++)
        if (other != status && battle->vm.actors[holder]->statuses[other].count &&
            kind_of_status(battle, other)->group == group)
            return other;
    return 0;
}

static int32_t count_allowed(Battle *battle, int slot, int status, int32_t count, int source) {
    if (!anyone_hears(battle, HOOK_STATUS_GAIN))
        return count;
    Question question = question_about(count, source);
    question.about.subject = (uint16_t)status;
    question.about.x = source != slot; /* for ifFromFoe */
    ask_creature(battle, HOOK_STATUS_GAIN, slot, source, &question);
    if (question.cancelled)
        NOTICE(&battle->vm, NOTICE_CANCELLED, slot, source, .subject = HOOK_STATUS_GAIN,
               .reason = question.cancelled);
    return answer_to(&question);
}

bool give_status(Battle *battle, int slot, int status, int32_t count, int source, Lasting lasting) {
    Vm *vm = &battle->vm;
    const Status *kind = kind_of_status(battle, status);
    int holder = holder_for(kind->holder, slot);
    Stacks *stacks = &vm->actors[holder]->statuses[status];
    int rival = rival_of(battle, holder, status);
    if ((stacks->count && !kind->stackable) || (rival && !kind->replaces) ||
        (holder == slot && is_immune(battle, slot, kind)))
        return false;
    count = count ? count : roll_between(battle, kind->min_count, kind->max_count);
    if (holder == slot && !kind->hidden)
        count = count_allowed(battle, slot, status, count, source);
    if (count <= 0)
        return false;
    if (rival)
        clear_status(battle, holder, rival);
    listen_for(battle, status);
    if (lasting == LASTS_AS_USUAL && kind->decay != DECAY_NEVER)
        lasting = kind->decay == DECAY_ALL ? LASTS_THE_TURN : LASTS_ITS_COUNT;
    *stacks = (Stacks){saturate((int64_t)stacks->count + count),
                       stacks->count ? stacks->gained : (uint16_t)vm->state.turn,
                       .lasting = (uint8_t)lasting};
    if (lasting == LASTS_THE_TURN || lasting == LASTS_ITS_COUNT)
        battle->state.timed |= UINT32_C(1) << holder;
    NOTICE(vm, EVENT_STATUS_GAINED, holder, source, .subject = status, .amount = count,
           .total = stacks->count);
    if (holder == slot && !kind->hidden)
        TELL(battle, EVENT_STATUS_INFLICTED, slot, source, .subject = status, .amount = count);
    tell_of_weather(battle, status);
    return true;
}

/* True if the holder still has something to count down. */
static bool count_down(Battle *battle, int holder) {
    bool more = false;
    for (int status = 1; status < (int)battle->rules->program->statuses.count; status++) {
        Stacks *stacks = &battle->vm.actors[holder]->statuses[status];
        bool counted = stacks->lasting == LASTS_ITS_COUNT;
        if (stacks->lasting == LASTS_THE_TURN || (counted && stacks->count <= 1)) {
            end_status(battle, holder, status);
        } else if (counted) {
            stacks->count--;
            more = true;
        }
    }
    return more;
}

void count_statuses_down(Battle *battle) {
    for (int holder = 0; battle->state.timed >> holder; holder++)
        if (battle->state.timed >> holder & 1 &&
            (holder >= FIRST_SIDE || is_active(battle, holder)) && !count_down(battle, holder))
            battle->state.timed &= ~(UINT32_C(1) << holder);
}

void shed_statuses(Battle *battle, int slot) {
    Actor *actor = battle->vm.actors[slot];
    for (int status = 1; status < (int)battle->rules->program->statuses.count; status++)
        if (!kind_of_status(battle, status)->permanent &&
            actor->statuses[status].lasting != LASTS_THE_BATTLE)
            actor->statuses[status] = (Stacks){0};
}
