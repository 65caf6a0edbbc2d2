/* play: a line of input at a time, from a terminal or a pipe. */
#include "tool/screen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNDO_STEPS = 100 };

static const char DEFAULT_SAVE[] = "carddb-save.json";

static const char HELP[] =
    "  2, 2 e1       play card 2 of your hand, on enemy e1; a card's name will do too\n"
    "  end, e        end your turn\n"
    "  preview 2 e1  see what playing a card would do (also: p)\n"
    "  2, done       in a choice: pick card 2; stop, where you may\n"
    "  2, skip       at a reward: take card 2; take nothing\n"
    "  upgrade NAME, remove NAME\n"
    "                at a shop: change a card of your deck, in place of taking one\n"
    "  draw, discard, exhaust, powers, deck\n"
    "                look through a pile\n"
    "  status, s     what each status does, and what each enemy is about to\n"
    "  look, l       show the screen again\n"
    "  auto          make one move at random\n"
    "  undo, u       take back your last move\n"
    "  save [FILE]   save; `carddb play --load FILE` goes on from there\n"
    "  help, quit\n";

typedef struct Session {
    Call *call;
    Screen screen;
    Match match;
    Match past[UNDO_STEPS];
    size_t past_count;
    bool redraw, quit;
} Session;

typedef enum Stage { STAGE_TURN, STAGE_CHOICE, STAGE_REWARD, STAGE_OVER } Stage;

static bool is(const char *word, const char *wanted) {
    return strcasecmp(word, wanted) == 0;
}

static void refuse(const Session *session, const char *reason) {
    paint(&session->screen, RED, "Refused: %s.", reason);
    say(session->screen.stream, "\n");
}

/* The cards that a number at the prompt refers to, to free. */
static carddb_cards *options_of(const Session *session, Stage *stage) {
    const carddb_fight_info *info = carddb_fight_about(session->match.fight);
    carddb_cards *cards = NULL;
    *stage = info->to_act < 0 ? STAGE_REWARD : info->prompt ? STAGE_CHOICE : STAGE_TURN;
    if (*stage != STAGE_REWARD)
        carddb_fight_pile(session->match.fight, *stage == STAGE_TURN ? "hand" : "choice", &cards,
                          NULL);
    else if (session->match.run && !carddb_run_about(session->match.run)->result)
        carddb_run_reward(session->match.run, &cards, NULL);
    if (*stage == STAGE_REWARD && carddb_cards_count(cards) == 0)
        *stage = STAGE_OVER;
    return cards;
}

/* Does what needs no decision: offering the reward, and starting the next fight. */
static void move_on(Session *session) {
    carddb_run *run = session->match.run;
    for (Stage stage = STAGE_OVER; stage == STAGE_OVER;) {
        print_log(session->screen.stream, session->match.fight);
        carddb_cards_free(options_of(session, &stage));
        const carddb_run_stats *stats = run ? carddb_run_about(run) : NULL;
        if (stage != STAGE_OVER || !stats || stats->result)
            return;
        if (stats->reward_due) {
            carddb_run_offer_reward(run, NULL, NULL);
            continue;
        }
        say(session->screen.stream, "\n");
        paint(&session->screen, BOLD, "Fight %d of %d: %s", stats->stage + 1, stats->stages,
              stats->next);
        say(session->screen.stream, "\n");
        if (stats->next_text)
            show_paragraph(&session->screen, stats->next_text);
        if (carddb_run_start(run, NULL, 0, NULL) != CARDDB_OK)
            return;
    }
}

static bool at_shop(const Session *session) {
    const char *kind = session->match.run ? carddb_run_about(session->match.run)->reward : NULL;
    return kind && is(kind, "shop");
}

static void show_stage(const Session *session, Stage stage, const carddb_cards *options) {
    const Screen *screen = &session->screen;
    if (stage == STAGE_REWARD) {
        say(screen->stream, "\n");
        paint(screen, BOLD, "== Reward ==");
        say(screen->stream, "\n");
        show_player(screen, session->match.fight);
        show_relics(screen, session->match.fight);
        say(screen->stream, "Take a card for your deck, or skip%s:\n",
            at_shop(session) ? "; at this shop you may instead\n`upgrade NAME` or `remove NAME` a "
                               "card of your `deck`"
                             : "");
    } else {
        show_fight(screen, session->match);
    }
    const carddb_fight_info *info = carddb_fight_about(session->match.fight);
    if (stage == STAGE_CHOICE)
        say(screen->stream, "%s Pick %s%d%s:\n", info->prompt, info->may_stop ? "up to " : "",
            info->picks_left, info->may_stop ? ", then done" : "");
    show_cards(screen, options, true);
}

static void remember(Session *session) {
    if (session->past_count == UNDO_STEPS) {
        free_match(&session->past[0]);
        memmove(session->past, session->past + 1, --session->past_count * sizeof(Match));
    }
    Match *copy = &session->past[session->past_count++];
    *copy = (Match){0};
    if (session->match.run && carddb_run_clone(session->match.run, &copy->run, NULL) == CARDDB_OK)
        copy->fight = carddb_run_fight(copy->run);
    else if (!session->match.run)
        carddb_fight_clone(session->match.fight, &copy->fight, NULL);
    must(copy->fight);
}

/* Follows `remember` and a move, which a refusal makes it forget. */
static void settle(Session *session, carddb_status status) {
    if (status == CARDDB_OK) {
        session->redraw = true;
        return;
    }
    free_match(&session->past[--session->past_count]);
    refuse(session, session->call->error.message);
}

static void undo(Session *session) {
    if (session->past_count == 0) {
        refuse(session, "there is nothing to undo");
        return;
    }
    free_match(&session->match);
    session->match = session->past[--session->past_count];
    say(session->screen.stream, "Undone.\n");
    session->redraw = true;
}

/* By number, uid, id or name, or the start of just one name. -1 if there is no such card. */
static long find_option(const carddb_cards *cards, const char *typed) {
    char *end;
    long number = strtol(typed, &end, 10);
    if (end > typed && !*end)
        return number >= 1 && (size_t)number <= carddb_cards_count(cards) ? number - 1 : -1;
    long found = -1;
    bool ambiguous = false;
    const carddb_card *card;
    for (size_t i = 0; *typed && (card = carddb_cards_get(cards, i)); i++) {
        if (is(typed, card->name) || is(typed, card->id) || (card->uid && is(typed, card->uid)))
            return (long)i;
        if (strlen(typed) < 3 || strncasecmp(typed, card->name, strlen(typed)) != 0)
            continue;
        ambiguous |=
            found >= 0 && strcmp(carddb_cards_get(cards, (size_t)found)->id, card->id) != 0;
        found = found < 0 ? (long)i : found;
    }
    return ambiguous ? -1 : found;
}

typedef struct Aimed {
    long index;
    char target[16]; /* "" for none */
} Aimed;

/* "2", "2 e1", "2 1", "strike on e1". A lone enemy need not be named. */
static Aimed parse_aim(const Session *session, const carddb_cards *cards, const char *typed) {
    Aimed aimed = {find_option(cards, typed), ""};
    const char *space = strrchr(typed, ' ');
    const char *digits = space ? space + 1 + (space[1] == 'e' || space[1] == 'E') : "";
    if (aimed.index < 0 && *digits && digits[strspn(digits, "0123456789")] == '\0') {
        size_t length = (size_t)(space - typed);
        length -= length > 3 && strncasecmp(space - 3, " on", 3) == 0 ? 3 : 0;
        char *card = must(strndup(typed, length));
        aimed.index = find_option(cards, card);
        free(card);
        (void)snprintf(aimed.target, sizeof aimed.target, "e%.9s", digits);
    }
    carddb_fight *fight = session->match.fight;
    if (!*aimed.target && !carddb_fight_actor(fight, 2) && carddb_fight_actor(fight, 1))
        (void)snprintf(aimed.target, sizeof aimed.target, "%s", carddb_fight_actor(fight, 1)->uid);
    return aimed;
}

static void suggest_target(const Session *session, long index) {
    say(session->screen.stream, "Name one, as in: %ld %s\n", index + 1,
        carddb_fight_actor(session->match.fight, 1)->uid);
}

static void choose_card(Session *session, Stage stage, const carddb_cards *cards, Aimed aimed) {
    carddb_fight *fight = session->match.fight;
    carddb_error *error = &session->call->error;
    const char *uid = carddb_cards_get(cards, (size_t)aimed.index)->uid;
    const char *refusal = NULL;
    remember(session);
    if (stage == STAGE_REWARD)
        settle(session, carddb_run_take_reward(session->match.run, (size_t)aimed.index, error));
    else if (stage == STAGE_CHOICE)
        settle(session, carddb_fight_pick(fight, uid, error));
    else
        settle(session, carddb_fight_play(fight, uid, aimed.target, &refusal, error));
    if (refusal && is(refusal, "target"))
        suggest_target(session, aimed.index);
}

static void preview(Session *session, const carddb_cards *cards, Aimed aimed) {
    const carddb_preview *result;
    if (carddb_fight_preview(session->match.fight,
                             carddb_cards_get(cards, (size_t)aimed.index)->uid, aimed.target,
                             &result, &session->call->error) != CARDDB_OK)
        refuse(session, session->call->error.message);
    else if (result->refusal && is(result->refusal, "target"))
        refuse(session, "name a living enemy after the card");
    else if (result->refusal)
        refuse(session, is(result->refusal, "energy") ? "you lack the energy for that card"
                                                      : "that card cannot be played now");
    else
        say(session->screen.stream, "If you played it%s:\n%s",
            result->certain ? "" : " (luck and choices aside)", result->text);
}

static void move_at_random(Session *session, Stage stage) {
    carddb_error *error = &session->call->error;
    carddb_action action;
    remember(session);
    if (stage == STAGE_REWARD) {
        settle(session, carddb_run_take_reward(session->match.run, 0, error));
        return;
    }
    carddb_status status = carddb_fight_choose(session->match.fight, "baseline", &action, error);
    settle(session,
           status == CARDDB_OK ? carddb_fight_apply(session->match.fight, action, error) : status);
}

/* "end", "done" and "skip" each pass, in their own stage. */
static void pass(Session *session, const char *word, Stage stage) {
    carddb_error *error = &session->call->error;
    if (stage == STAGE_REWARD ? !is(word, "skip") : stage == STAGE_TURN && is(word, "skip")) {
        refuse(session, stage == STAGE_REWARD ? "take a card by its number, or skip"
                                              : "no reward is on offer");
        return;
    }
    remember(session);
    if (stage == STAGE_REWARD)
        settle(session, carddb_run_skip_reward(session->match.run, error));
    else if (stage == STAGE_CHOICE && !is(word, "end") && !is(word, "e"))
        settle(session, carddb_fight_pick(session->match.fight, NULL, error));
    else
        settle(session, carddb_fight_end_turn(session->match.fight, error));
}

static void improve_deck(Session *session, const char *typed, bool upgrading) {
    carddb_run *run = session->match.run;
    carddb_error *error = &session->call->error;
    carddb_cards *deck = NULL;
    carddb_fight_pile(session->match.fight, "deck", &deck, NULL);
    long index = typed[strspn(typed, "0123456789")] ? find_option(deck, typed) : -1;
    if (!at_shop(session)) {
        refuse(session, "that can be done only at a shop");
    } else if (index < 0) {
        refuse(session, "name a card of your deck");
    } else {
        const char *id = carddb_cards_get(deck, (size_t)index)->id;
        remember(session);
        carddb_status status =
            (upgrading ? carddb_run_upgrade_card : carddb_run_remove_card)(run, id, error);
        settle(session, status == CARDDB_OK ? carddb_run_skip_reward(run, error) : status);
    }
    carddb_cards_free(deck);
}

static bool show_pile(Session *session, const char *name) {
    carddb_cards *cards;
    if (carddb_fight_pile(session->match.fight, name, &cards, NULL) != CARDDB_OK)
        return false;
    say(session->screen.stream, "%s: %zu card%s%s\n", name, carddb_cards_count(cards),
        plural(carddb_cards_count(cards)), is(name, "draw") ? ", not in order" : "");
    show_cards(&session->screen, cards, false);
    carddb_cards_free(cards);
    return true;
}

static void report_unknown(const Session *session, Stage stage, const char *typed, size_t count) {
    static const char *const words[] = {"end",     "preview", "done", "skip",   "draw", "discard",
                                        "exhaust", "powers",  "deck", "status", "look", "auto",
                                        "undo",    "save",    "help", "quit"};
    const char *near = carddb_nearest_word(typed, words, COUNT_OF(words));
    if (near)
        say(session->screen.stream, "Unknown command \"%s\"; did you mean \"%s\"?\n", typed, near);
    else
        say(session->screen.stream,
            "Refused: \"%s\" is not %s (1 to %zu), nor a command; try help.\n", typed,
            stage == STAGE_TURN ? "a card in your hand" : "one of the cards to choose from", count);
}

static bool obey_word(Session *session, Stage stage, const char *line) {
    if (is(line, "end") || is(line, "e") || is(line, "end turn") || is(line, "done") ||
        is(line, "skip"))
        pass(session, is(line, "end turn") ? "end" : line, stage);
    else if (is(line, "undo") || is(line, "u"))
        undo(session);
    else if (is(line, "auto"))
        move_at_random(session, stage);
    else if (is(line, "status") || is(line, "s"))
        show_details(&session->screen, session->match.fight);
    else if (is(line, "look") || is(line, "l") || is(line, "hand") || !*line)
        session->redraw = true;
    else if (is(line, "help") || is(line, "h") || is(line, "?"))
        say(session->screen.stream, "%s", HELP);
    else if (is(line, "quit") || is(line, "q") || is(line, "exit"))
        session->quit = true;
    else
        return show_pile(session, line);
    return true;
}

/* What follows a first word, or NULL if the line starts otherwise. */
static const char *after_word(const char *line, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(line, word, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + strspn(line + length, " ");
}

static void obey(Session *session, Stage stage, const carddb_cards *cards, const char *line) {
    const char *file = after_word(line, "save");
    if (file) {
        file = *file ? file : DEFAULT_SAVE;
        if (write_save(session->match.fight, file))
            say(session->screen.stream, "Saved. To go on from here: carddb play --load %s\n", file);
        return;
    }
    const char *upgraded = after_word(line, "upgrade");
    if (upgraded || after_word(line, "remove")) {
        improve_deck(session, upgraded ? upgraded : after_word(line, "remove"), upgraded != NULL);
        return;
    }
    if (obey_word(session, stage, line))
        return;
    static const char *const verbs[] = {"preview", "p", "play", "pick", "take"};
    Aimed aimed = parse_aim(session, cards, line);
    size_t verb = 0;
    for (; aimed.index < 0 && verb < COUNT_OF(verbs); verb++)
        if (after_word(line, verbs[verb]))
            aimed = parse_aim(session, cards, after_word(line, verbs[verb]));
    if (aimed.index < 0)
        report_unknown(session, stage, line, carddb_cards_count(cards));
    else if (verb == 1 || verb == 2)
        preview(session, cards, aimed);
    else
        choose_card(session, stage, cards, aimed);
}

static char *read_command(const Session *session, char **line, size_t *capacity) {
    FILE *stream = session->screen.stream;
    say(stream, "> ");
    (void)fflush(stream);
    ssize_t length = getline(line, capacity, stdin);
    if (length < 0) {
        say(stream, "\n");
        return NULL;
    }
    while (length > 0 && strchr(" \t\r\n", (*line)[length - 1]))
        (*line)[--length] = '\0';
    if (!isatty(STDIN_FILENO))
        say(stream, "%s\n", *line);
    return *line + strspn(*line, " \t");
}

static void say_farewell(const Session *session) {
    static const char *const endings[] = {"is unfinished", "is won", "is lost", "ends in a draw"};
    const carddb_run_stats *stats =
        session->match.run ? carddb_run_about(session->match.run) : NULL;
    say(session->screen.stream, "\n");
    paint(&session->screen, BOLD, "The %s %s.", stats ? "run" : "fight",
          endings[stats ? stats->result : carddb_fight_about(session->match.fight)->result]);
    if (stats)
        say(session->screen.stream, " Fights won: %d of %d. Cards played: %d. Deck: %d cards.",
            stats->wins, stats->stages, stats->played, stats->deck_size);
    say(session->screen.stream, "\n");
}

static void converse(Session *session) {
    char *line = NULL;
    size_t capacity = 0;
    for (session->redraw = true; !session->quit;) {
        move_on(session);
        Stage stage;
        carddb_cards *cards = options_of(session, &stage);
        if (stage != STAGE_OVER && session->redraw)
            show_stage(session, stage, cards);
        session->redraw = false;
        const char *command = stage == STAGE_OVER ? NULL : read_command(session, &line, &capacity);
        if (command)
            obey(session, stage, cards, command);
        session->quit |= !command;
        carddb_cards_free(cards);
    }
    free(line);
    say_farewell(session);
}

static int begin_match(Call *call, carddb_rules **rules, Match *match) {
    uint64_t seed;
    if (!read_seed(call, &seed))
        return EXIT_BAD_USAGE;
    const char **sides = call->arguments;
    carddb_rules_options building = rules_options(call);
    carddb_run_options options = {sizeof options, seed, CARDDB_KEEP_EVENTS, sides + 1,
                                  call->count ? call->count - 1 : 0};
    if (open_database(call) != CARDDB_OK)
        return report_error(call);
    if (call->count == 2) {
        bool ready = carddb_rules_build(call->db, sides[0], sides[1], &building, rules,
                                        &call->error) == CARDDB_OK &&
                     carddb_fight_new(*rules, seed, CARDDB_KEEP_EVENTS | CARDDB_KEEP_HISTORY,
                                      &match->fight, &call->error) == CARDDB_OK;
        return ready ? 0 : report_error(call);
    }
    if (carddb_rules_build_run(call->db, sides[0], &building, rules, &call->error) != CARDDB_OK ||
        carddb_run_new(*rules, &options, &match->run, &call->error) != CARDDB_OK)
        return report_error(call);
    match->fight = carddb_run_fight(match->run);
    if (call->count == 0 && carddb_run_about(match->run)->deck_size == 0)
        return usage_error(call, "game \"%s\" has no starterDeck in its settings, so name a deck",
                           carddb_rules_about(*rules)->game);
    if (carddb_run_about(match->run)->stages == 0)
        return usage_error(
            call, "game \"%s\" has no route in its settings, so name a deck and whom to fight",
            carddb_rules_about(*rules)->game);
    return 0;
}

int run_play(Call *call) {
    const char *save = call->options[OPTION_LOAD];
    if (save && (call->count || given(call, OPTION_SEED)))
        return usage_error(call, "a save has its own sides and seed");
    Session session = {call, .screen = open_screen(given(call, OPTION_JSON) ? stderr : stdout)};
    carddb_rules *rules = NULL;
    int status = save ? load_match(call, save, &rules, &session.match)
                      : begin_match(call, &rules, &session.match);
    if (status == 0 && carddb_fight_set_language(session.match.fight, call->options[OPTION_LANG],
                                                 &call->error) != CARDDB_OK)
        status = report_error(call);
    if (status == 0) {
        while (save && carddb_fight_next_event(session.match.fight))
            continue;
        say(session.screen.stream,
            "Game %s, seed %" PRIu64
            ".\nType a card's number to play it, `end` to end your turn, or `help`.\n",
            carddb_rules_about(rules)->game, carddb_fight_about(session.match.fight)->seed);
        print_ignored(session.screen.stream, rules);
        converse(&session);
        if (given(call, OPTION_JSON))
            print_json(match_summary(rules, session.match));
        if (given(call, OPTION_RECORD) &&
            !write_save(session.match.fight, call->options[OPTION_RECORD]))
            status = EXIT_BAD_DATA;
    }
    while (session.past_count)
        free_match(&session.past[--session.past_count]);
    free_match(&session.match);
    carddb_rules_free(rules);
    return status;
}
