#include "language/vocabulary.h"

#include "base/error.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

const Vocabulary MODES = {"mode", LIST("catalogue", "deck", "battle", "tcg"), NULL};

const Vocabulary COLLECTIONS = {
    "collection", LIST("game", "cards", "decks", "encounters", "enemies", "statuses", "sets"),
    LIST("game", "card", "deck", "encounter", "enemy", "status", "set")};

const Vocabulary CARD_TYPES = {"card type", LIST("attack", "skill", "power", "status", "curse"),
                               LIST("an attack", "a skill", "a power", "a status", "a curse")};

const Vocabulary RARITIES = {
    "rarity", LIST("common", "uncommon", "rare", "starter", "basic", "special"), NULL};

const Vocabulary KEYWORDS = {"keyword",
                             LIST("exhaust", "retain", "ethereal", "innate", "unplayable"), NULL};

const Vocabulary AIMS = {"card target",
                         LIST("enemy", "all_enemies", "random_enemy", "self", "none"), NULL};

const Vocabulary SELECTORS = {
    "target", LIST("target", "self", "player", "all_enemies", "random_enemy", "enemy"),
    LIST("the target", "yourself", "the player", "all enemies", "a random enemy", "the target")};

const Vocabulary SUBJECTS = {"subject", LIST("target", "self", "player"),
                             LIST("the target's", "your", "the player's")};

const Vocabulary PILES = {
    "pile", LIST("hand", "draw", "discard", "exhaust", "powers", "deck", "playing", "offer"),
    LIST("hand", "draw pile", "discard pile", "exhaust pile", "powers", "deck", "table", "offer")};

const Vocabulary SOURCE_PILES = {
    "pile", LIST("hand", "draw", "discard", "exhaust"),
    LIST("your hand", "your draw pile", "your discard pile", "your exhaust pile")};

const Vocabulary DESTINATIONS = {
    "destination", LIST("hand", "draw", "discard", "exhaust", "draw_top", "draw_bottom"),
    LIST("your hand", "your draw pile", "your discard pile", "your exhaust pile",
         "the top of your draw pile", "the bottom of your draw pile")};

const Vocabulary PICKS = {"pick", LIST("chosen", "random", "all", "top"), NULL};

const Vocabulary COMPARISONS = {
    "comparison", LIST("<", "<=", "=", ">=", ">", "!="),
    LIST("is less than", "is at most", "is", "is at least", "is more than", "is not")};

const Vocabulary DECAYS = {
    "decay", LIST("never", "one_a_round", "all_at_round_end"),
    LIST("lasts the fight", "goes down by 1 each round", "ends with the round")};

const Vocabulary UNTILS = {"duration", LIST("turn_end", "fight_end"),
                           LIST("this turn", "this fight")};

const Vocabulary COST_CHANGES = {"cost change", LIST("add", "set"), NULL};

const Vocabulary REWARD_KINDS = {"kind of reward", LIST("fight", "elite", "boss", "shop"),
                                 LIST("a fight", "an elite", "a boss", "a shop")};

const Vocabulary DRAW_REASONS = {"reason to draw", LIST("turn", "effect", "draw"),
                                 LIST("the start of the turn", "an effect", "the host")};

const Vocabulary RESULTS = {"result", LIST("win", "loss", "draw"), NULL};

const Vocabulary INTENTS = {
    "intent", LIST("attack", "defend", "buff", "debuff", "summon", "escape", "sleep", "unknown"),
    NULL};

const Vocabulary PRIORITIES = {"priority", LIST("lowest", "low", "normal", "high", "highest"),
                               NULL};

const Vocabulary EVENTS = {
    "event",
    LIST("turn.start", "turn.end", "attacked", "attack.dealt", "hp.lost", "healed", "block.gained",
         "status.gained", "death", "fight.start", "fight.won", "round.end", "enemy.died",
         "cards.played", "cards.drawn", "cards.discarded", "cards.exhausted", "cards.shuffled",
         "cards.offered", "cards.added", "cards.removed", "cards.upgraded", "this.drawn",
         "this.discarded", "this.exhausted", "this.held"),
    LIST("at the start of your turn", "at the end of your turn", "whenever you are attacked",
         "whenever you attack", "whenever you lose HP", "whenever you heal",
         "whenever you gain block", "whenever you gain a status", "when you die",
         "at the start of each fight", "when the fight is won", "at the end of each round",
         "whenever an enemy dies", "whenever a card is played", "whenever a card is drawn",
         "whenever an effect discards a card", "whenever a card is exhausted",
         "whenever the discard pile is reshuffled", "whenever a reward is offered",
         "whenever a card joins the deck", "whenever a card leaves the deck",
         "whenever a card in the deck is upgraded", "when this is drawn",
         "when an effect discards this", "when this is exhausted",
         "when you end your turn with this in hand")};

const char *const ENEMY_EVENT_PHRASES[FIRST_SHARED_EVENT] = {
    "at the start of its turn", "at the end of its turn",     "whenever it is attacked",
    "whenever it attacks",      "whenever it loses HP",       "whenever it heals",
    "whenever it gains block",  "whenever it gains a status", "when it dies"};

const Vocabulary HOOKS = {
    "hook",
    LIST("attack.deal", "attack.take", "block.gain", "block.expire", "hp.lose", "heal",
         "status.gain", "energy.refill", "card.play", "card.draw", "card.add", "card.remove",
         "card.upgrade", "card.offer"),
    LIST("attack damage dealt", "attack damage taken", "block gained",
         "block lost at the start of the turn", "HP lost", "HP healed", "a gain of stacks",
         "energy at the start of the turn", "the cost of playing a card", "a draw of cards",
         "a card that joins the deck", "removing a card from the deck",
         "upgrading a card in the deck", "the choice of cards in a reward")};

const Vocabulary NOTICES = {"notice",
                            LIST("cards.refused", "damage", "status.lost", "energy", "max_hp",
                                 "card.moved", "card.made", "card.changed", "intent", "move",
                                 "enemy.arrived", "enemy.left", "cancelled", "fight.end"),
                            NULL};

const char *signal_name(Signal signal) {
    if (signal >= FIRST_NOTICE)
        return NOTICES.words[signal - FIRST_NOTICE];
    return signal >= FIRST_HOOK ? HOOKS.words[signal - FIRST_HOOK] : EVENTS.words[signal];
}

const Vocabulary SUPERTYPES = {"supertype", LIST("Pokémon", "Trainer", "Energy"), NULL};

const Vocabulary SUBTYPES = {
    "subtype",
    LIST("Basic", "Stage 1", "Stage 2", "Baby", "Restored", "Level-Up", "BREAK", "MEGA", "LEGEND",
         "V-UNION", "VMAX", "VSTAR", "Item", "Supporter", "Stadium", "Pokémon Tool",
         "Pokémon Tool F", "Technical Machine", "Rocket's Secret Machine", "Goldenrod Game Corner",
         "Special", "ex", "EX", "GX", "V", "SP", "TAG TEAM", "Tera", "Prime", "Star", "Prism Star",
         "Radiant", "ACE SPEC", "Ancient", "Future", "Ultra Beast", "Team Plasma", "Eternamax",
         "Single Strike", "Rapid Strike", "Fusion Strike"),
    NULL};

const Vocabulary ENERGY_TYPES = {"energy type",
                                 LIST("Colorless", "Darkness", "Dragon", "Fairy", "Fighting",
                                      "Fire", "Grass", "Lightning", "Metal", "Psychic", "Water",
                                      "Free"),
                                 NULL};
