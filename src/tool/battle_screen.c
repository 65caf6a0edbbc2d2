/* What `play` shows in the battle mode. */
#include "tool/screen.h"

enum { TYPE_COLUMN = 24, NUMBERS_COLUMN = 35 };

int active_member(carddb_fight *fight, int side) {
    const carddb_creature *creature;
    for (int member = 0; (creature = carddb_battle_creature(fight, side, member)); member++)
        if (creature->active)
            return member;
    return 0;
}

bool is_legal(carddb_fight *fight, carddb_action action) {
    size_t count;
    const carddb_action *actions = carddb_fight_actions(fight, &count);
    while (count && actions[count - 1] != action)
        count--;
    return count > 0;
}

bool must_switch(carddb_fight *fight) {
    size_t count;
    const carddb_action *actions = carddb_fight_actions(fight, &count);
    return count && actions[0] >= CARDDB_SWITCH_TO && actions[count - 1] < CARDDB_GO_ON;
}

/* Starts a line with its label, or goes on with it. */
static void next_item(const Screen *screen, const char *label, bool *started) {
    paint(screen, DIM, "%s", *started ? ", " : label);
    *started = true;
}

static void add_statuses(const Screen *screen, carddb_fight *fight, int side, int member,
                         const char *label, bool *started) {
    const carddb_stacks *status;
    for (size_t i = 0; (status = carddb_battle_status(fight, side, member, i)); i++) {
        next_item(screen, label, started);
        paint(screen, status->debuff ? YELLOW : CYAN, "%s", status->name);
        if (status->count != 1)
            paint(screen, PLAIN, " %d", status->count);
    }
}

static void show_statuses(const Screen *screen, carddb_fight *fight, int side, int member,
                          const char *label) {
    bool started = false;
    add_statuses(screen, fight, side, member, label, &started);
    const carddb_stat *stat;
    for (size_t i = 0; member >= 0 && (stat = carddb_battle_stat(fight, side, member, i)); i++) {
        if (stat->stage == 0)
            continue;
        next_item(screen, label, &started);
        paint(screen, stat->stage < 0 ? YELLOW : CYAN, "%s %+d", stat->name, stat->stage);
    }
    say(screen->stream, "%s", started ? "\n" : "");
}

static void add_creature(const Screen *screen, const carddb_creature *creature) {
    paint(screen, creature->hp <= 0 ? DIM : creature->active ? BOLD : PLAIN, "%s", creature->name);
    paint(screen, DIM, "  level %d  %s%s%s", creature->level,
          creature->primary_type ? creature->primary_type : "", creature->secondary_type ? "/" : "",
          creature->secondary_type ? creature->secondary_type : "");
    if (creature->hp <= 0)
        paint(screen, DIM, "  fainted");
    else
        paint(screen, creature->hp <= creature->max_hp / 4 ? RED : PLAIN, "  %d/%d HP",
              creature->hp, creature->max_hp);
}

static void show_side(const Screen *screen, carddb_fight *fight, int side) {
    int members = 0, standing = 0, active = active_member(fight, side);
    for (const carddb_creature *creature; (creature = carddb_battle_creature(fight, side, members));
         members++)
        standing += creature->hp > 0;
    paint(screen, BOLD, side ? "Foe  " : "You  ");
    add_creature(screen, carddb_battle_creature(fight, side, active));
    if (members > 1)
        paint(screen, DIM, "  (%d of %d left)", standing, members);
    say(screen->stream, "\n");
    show_statuses(screen, fight, side, active, "     ");
    show_statuses(screen, fight, side, CARDDB_THE_SIDE, "     Side: ");
}

static void show_move(const Screen *screen, const carddb_move *move, size_t index, bool usable) {
    size_t column = paint(screen, usable ? BOLD : DIM, "%3zu  ", index + 1);
    column =
        pad_to(screen, column + paint(screen, usable ? PLAIN : DIM, "%s", move->name), TYPE_COLUMN);
    column += paint(screen, usable ? CYAN : DIM, "%s", move->type ? move->type : "-");
    pad_to(screen, column, NUMBERS_COLUMN);
    Style style = usable ? PLAIN : DIM;
    if (move->power > 0)
        paint(screen, style, "power %3d", move->power);
    else
        paint(screen, style, "%-9s", move->category);
    if (move->accuracy >= 0)
        paint(screen, style, "  accuracy %3d", move->accuracy);
    else
        paint(screen, style, "  never misses");
    paint(screen, usable ? YELLOW : DIM, "  %d/%d PP", move->pp, move->max_pp);
    say(screen->stream, "\n");
}

static void show_moves(const Screen *screen, carddb_fight *fight) {
    int active = active_member(fight, 0);
    const carddb_move *move;
    for (size_t i = 0; (move = carddb_battle_move(fight, 0, active, i)); i++)
        show_move(screen, move, i, is_legal(fight, (carddb_action)(CARDDB_USE_MOVE + i)));
    if (!is_legal(fight, CARDDB_GO_ON))
        return;
    paint(screen, BOLD, " go  ");
    paint(screen, PLAIN, "%s", carddb_fight_action_text(fight, CARDDB_GO_ON));
    say(screen->stream, "\n");
}

static void show_bench(const Screen *screen, carddb_fight *fight) {
    const carddb_creature *creature;
    for (int member = 0; (creature = carddb_battle_creature(fight, 0, member)); member++) {
        if (creature->active)
            continue;
        bool fainted = creature->hp <= 0, started = false;
        paint(screen, fainted ? DIM : BOLD, "  switch %d  ", member + 1);
        add_creature(screen, creature);
        if (!fainted)
            add_statuses(screen, fight, 0, member, "  ", &started);
        say(screen->stream, "\n");
    }
}

void show_battle(const Screen *screen, carddb_fight *fight) {
    say(screen->stream, "\n");
    paint(screen, BOLD, "== Turn %d ==", carddb_fight_about(fight)->turn);
    say(screen->stream, "\n");
    show_statuses(screen, fight, 0, CARDDB_THE_FIELD, "Field: ");
    show_side(screen, fight, 1);
    show_side(screen, fight, 0);
    if (must_switch(fight))
        say(screen->stream, "Send in a creature:\n");
    else
        show_moves(screen, fight);
    show_bench(screen, fight);
}

static void explain_statuses(const Screen *screen, carddb_fight *fight, int side, int member,
                             const char *label) {
    const carddb_stacks *status;
    for (size_t i = 0; (status = carddb_battle_status(fight, side, member, i)); i++)
        finish_wrapped(screen, PLAIN, status->text,
                       paint(screen, PLAIN, "%s%s %d: ", label, status->name, status->count));
}

static void explain_side(const Screen *screen, carddb_fight *fight, int side) {
    int active = active_member(fight, side);
    const carddb_creature *creature = carddb_battle_creature(fight, side, active);
    paint(screen, BOLD, "%s (%s)", creature->name, side ? "foe" : "yours");
    if (creature->ability)
        paint(screen, PLAIN, "  ability: %s", creature->ability);
    if (creature->item)
        paint(screen, PLAIN, "  item: %s", creature->item);
    say(screen->stream, "\n");
    bool started = false;
    const carddb_stat *stat;
    for (size_t i = 0; (stat = carddb_battle_stat(fight, side, active, i)); i++) {
        /* Accuracy and evasion have stages alone. */
        if (stat->value == 0)
            continue;
        next_item(screen, "  ", &started);
        paint(screen, PLAIN, "%s %d", stat->name, stat->value);
        if (stat->stage)
            paint(screen, PLAIN, " (%+d)", stat->stage);
    }
    say(screen->stream, "%s", started ? "\n" : "");
    explain_statuses(screen, fight, side, active, "  ");
    explain_statuses(screen, fight, side, CARDDB_THE_SIDE, "  Side, ");
}

void show_battle_details(const Screen *screen, carddb_fight *fight) {
    explain_statuses(screen, fight, 0, CARDDB_THE_FIELD, "Field, ");
    explain_side(screen, fight, 1);
    explain_side(screen, fight, 0);
    int active = active_member(fight, 0);
    const carddb_move *move;
    for (size_t i = 0; (move = carddb_battle_move(fight, 0, active, i)); i++)
        finish_wrapped(screen, PLAIN, move->text,
                       paint(screen, PLAIN, "  %zu %s: ", i + 1, move->name));
}
