/* A battle's events in words. */
#include "base/words.h"
#include "play/battle.h"

#include <stdio.h>

const char *holder_uid(Uid text, int holder) {
    if (holder >= FIRST_SIDE)
        return holder == THE_FIELD ? "field" : holder == FIRST_SIDE ? "a" : "b";
    (void)snprintf(text, sizeof(Uid), "%c%d", 'a' + side_of(holder), holder % MAX_PARTY + 1);
    return text;
}

const char *creature_name(const carddb_fight *fight, int slot) {
    const Member *member = &fight->rules->battle.members[slot];
    return json_text_or(member->json, "nickname", display_name(member->creature, NULL));
}

static void add_holder(Buffer *text, const carddb_fight *fight, int holder) {
    Uid uid;
    if (holder < FIRST_SIDE)
        buffer_format(text, "%s (%s)", creature_name(fight, holder), holder_uid(uid, holder));
    else
        buffer_add(text, holder == THE_FIELD    ? "The field"
                         : holder == FIRST_SIDE ? "Side A"
                                                : "Side B");
}

/* $A is the actor, $M the move, $D the detail's name, $R the reason, $n the amount, $t the total
 * and $T the turn. */
static const char *const SENTENCES[SIGNAL_COUNT] = {
    [EVENT_FIGHT_START] = "The battle begins.",
    [EVENT_TURN_START] = "Turn $T",
    [EVENT_HP_LOST] = "$A loses $n HP ($t left).",
    [EVENT_HEALED] = "$A heals $n HP (now $t).",
    [EVENT_STATUS_GAINED] = "$A gets $D.",
    [EVENT_DEATH] = "$A faints.",
    [EVENT_CRITICAL_HIT] = "A critical hit.",
    [EVENT_SWITCH_IN] = "$A comes in, with $t HP.",
    [EVENT_SWITCH_OUT] = "$A switches out.",
    [EVENT_STAT_CHANGE] = "$A has its $D changed by $n (stage $t).",
    [NOTICE_STATUS_LOST] = "$A no longer has $D.",
    [NOTICE_MOVE] = "$A uses $M.",
    [NOTICE_CANCELLED] = "Prevented ($D, for $A): $R.",
    [NOTICE_FIGHT_END] = "$D",
    [NOTICE_MISSED] = "$M misses.",
    [NOTICE_FAILED] = "$M fails.",
    [NOTICE_IMMUNE] = "It does not affect $A.",
    [NOTICE_BLOCKED] = "$A is protected.",
    [NOTICE_CHARGING] = "$A charges.",
    [NOTICE_RECHARGING] = "$A has to recharge.",
    [NOTICE_REDIRECTED] = "$A turns $M to its own use.",
    [NOTICE_EFFECTIVENESS] = "It is $n% effective.",
    [NOTICE_PP] = "$A has $t PP of $M.",
};

static const char *sentence_for(const Happening *happening) {
    if (happening->signal == NOTICE_CANCELLED && happening->subject == HOOK_MOVE_TRY)
        return "$A cannot move: $R.";
    if (happening->signal == EVENT_STATUS_GAINED && happening->actor == THE_FIELD)
        return "$D begins.";
    if (happening->signal == NOTICE_STATUS_LOST && happening->actor == THE_FIELD)
        return "$D ends.";
    if (happening->signal == NOTICE_IMMUNE && happening->reason)
        return "It does not affect $A: $R.";
    if (happening->signal == NOTICE_PP && happening->subject == PP_DISABLE)
        return "$A has $M disabled.";
    return SENTENCES[happening->signal] ? SENTENCES[happening->signal] : "";
}

static Detail detail_of(const carddb_fight *fight, const Happening *happening) {
    static const char *const endings[] = {"", "Side A wins.", "Side B wins.",
                                          "A draw: the battle has reached a limit."};
    const cJSON *json = NULL;
    switch (happening->signal) {
    case EVENT_STATUS_GAINED:
    case NOTICE_STATUS_LOST:
        json = fight->rules->program.statuses.items[happening->subject].json;
        break;
    case EVENT_STAT_CHANGE:
        json = fight->rules->battle.stats.items[happening->subject];
        break;
    case NOTICE_CANCELLED:
        return (Detail){signal_name((Signal)happening->subject),
                        HOOKS.phrases[happening->subject - FIRST_HOOK]};
    case NOTICE_FIGHT_END:
        return (Detail){ending_name((Ending)happening->subject), endings[happening->amount]};
    default:
        return (Detail){json_text(fight->rules->battle.moves.items[happening->card].json, "id"),
                        ""};
    }
    return (Detail){json_text(json, "id"),
                    *display_name(json, NULL) ? display_name(json, NULL) : "a special rule"};
}

void word_battle_event(const carddb_fight *fight, const Record *record, carddb_event *event,
                       Wording *wording) {
    const Happening *happening = &record->happening;
    const cJSON *move = fight->rules->battle.moves.items[happening->card].json;
    Detail detail = detail_of(fight, happening);
    Buffer *text = &wording->text;
    buffer_truncate(text, 0);
    for (const char *at = sentence_for(happening); *at; at++) {
        if (*at != '$')
            buffer_add_bytes(text, at, 1);
        else if (*++at == 'A')
            add_holder(text, fight, happening->actor);
        else if (*at == 'M' || *at == 'D' || *at == 'R')
            buffer_add(text, *at == 'M'   ? display_name(move, NULL)
                             : *at == 'D' ? detail.name
                                          : happening->reason);
        else
            buffer_format(text, "%d",
                          *at == 'n'   ? happening->amount
                          : *at == 't' ? happening->total
                                       : record->turn);
    }
    if (*display_name(record->cause, NULL) && !same(json_text(record->cause, "id"), detail.word))
        buffer_format(text, " [%s]", display_name(record->cause, NULL));
    *event = (carddb_event){.type = signal_name(happening->signal),
                            .text = buffer_text(text),
                            .turn = record->turn,
                            .actor = holder_uid(wording->actor, happening->actor),
                            .other = happening->other < FIRST_SIDE
                                         ? holder_uid(wording->other, happening->other)
                                         : NULL,
                            .name = move ? display_name(move, NULL) : NULL,
                            .detail = detail.word,
                            .amount = happening->signal == NOTICE_FIGHT_END ? 0 : happening->amount,
                            .total = happening->total,
                            .cause = json_text(record->cause, "id")};
}
