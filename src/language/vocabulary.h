/* The closed lists of words. Each enum numbers the list that follows it. */
#ifndef LANGUAGE_VOCABULARY_H
#define LANGUAGE_VOCABULARY_H

typedef struct Vocabulary {
    const char *name;
    const char *const *words;   /* ends with NULL */
    const char *const *phrases; /* how generated text says each word; NULL for the word itself */
} Vocabulary;

typedef enum Mode { MODE_CATALOGUE, MODE_DECK, MODE_BATTLE, MODE_TCG, MODE_COUNT } Mode;
extern const Vocabulary MODES;

/* In the order in which `show` prefers them. The phrases are the singular nouns. */
typedef enum Collection {
    COLLECTION_GAME,
    COLLECTION_CARDS,
    COLLECTION_DECKS,
    COLLECTION_ENCOUNTERS,
    COLLECTION_ENEMIES,
    COLLECTION_STATUSES,
    COLLECTION_SETS,
    COLLECTION_COUNT,
    /* Not a collection of the game: the moves inside one enemy. */
    COLLECTION_OWN_MOVES
} Collection;
extern const Vocabulary COLLECTIONS;

typedef enum CardType { CARD_ATTACK, CARD_SKILL, CARD_POWER, CARD_STATUS, CARD_CURSE } CardType;
extern const Vocabulary CARD_TYPES;

/* Rewards offer the first REWARD_RARITIES of them. */
typedef enum Rarity { RARITY_COMMON, RARITY_UNCOMMON, RARITY_RARE, REWARD_RARITIES } Rarity;
extern const Vocabulary RARITIES;

typedef enum Keyword {
    KEYWORD_EXHAUST,
    KEYWORD_RETAIN,
    KEYWORD_ETHEREAL,
    KEYWORD_INNATE,
    KEYWORD_UNPLAYABLE
} Keyword;
extern const Vocabulary KEYWORDS;

/* A card's own target. */
typedef enum Aim { AIM_ENEMY, AIM_ALL_ENEMIES, AIM_RANDOM_ENEMY, AIM_SELF, AIM_NONE } Aim;
extern const Vocabulary AIMS;

/* Whom an effect acts on, or a value reads. */
typedef enum Selector {
    SELECT_TARGET,
    SELECT_SELF,
    SELECT_PLAYER,
    SELECT_ALL_ENEMIES,
    SELECT_RANDOM_ENEMY,
    SELECT_ENEMY /* the target, unless that is oneself */
} Selector;
extern const Vocabulary SELECTORS;
extern const Vocabulary SUBJECTS; /* the first three selectors, as possessives */

/* Effects take cards from the first four. */
typedef enum Pile {
    PILE_HAND,
    PILE_DRAW,
    PILE_DISCARD,
    PILE_EXHAUST,
    PILE_POWERS,
    PILE_DECK,    /* the run's deck, which a fight copies */
    PILE_PLAYING, /* the card being played */
    PILE_OFFER,   /* cards to choose from that do not exist yet */
    PILE_COUNT
} Pile;
extern const Vocabulary PILES;
extern const Vocabulary SOURCE_PILES;

/* The first four are piles, where PILE_DRAW means shuffled in. */
enum { TO_DRAW_TOP = PILE_EXHAUST + 1, TO_DRAW_BOTTOM };
extern const Vocabulary DESTINATIONS;

typedef enum Pick { PICK_CHOSEN, PICK_RANDOM, PICK_ALL, PICK_TOP } Pick;
extern const Vocabulary PICKS;

typedef enum Comparison {
    IS_LESS,
    IS_AT_MOST,
    IS_EQUAL,
    IS_AT_LEAST,
    IS_MORE,
    IS_NOT_EQUAL
} Comparison;
extern const Vocabulary COMPARISONS;

typedef enum Decay { DECAY_NEVER, DECAY_ONE, DECAY_ALL } Decay;
extern const Vocabulary DECAYS;

typedef enum Until { UNTIL_TURN, UNTIL_FIGHT } Until;
extern const Vocabulary UNTILS;

typedef enum CostChange { COST_ADD, COST_SET } CostChange;
extern const Vocabulary COST_CHANGES;

typedef enum RewardKind {
    REWARD_FIGHT,
    REWARD_ELITE,
    REWARD_BOSS,
    REWARD_SHOP,
    REWARD_KIND_COUNT
} RewardKind;
extern const Vocabulary REWARD_KINDS;

typedef enum DrawReason { DRAW_FOR_TURN, DRAW_BY_EFFECT, DRAW_BY_HOST } DrawReason;
extern const Vocabulary DRAW_REASONS;

/* A carddb_result less one. */
extern const Vocabulary RESULTS;

typedef enum Intent { INTENT_ATTACK, INTENT_DEFEND, INTENT_BUFF, INTENT_DEBUFF } Intent;
extern const Vocabulary INTENTS;

enum { PRIORITY_LOWEST = 1, PRIORITY_NORMAL = 3, PRIORITY_HIGHEST = 5 };
extern const Vocabulary PRIORITIES; /* from PRIORITY_LOWEST */

/* What a trigger listens to, what a rule is asked, and what only observers see. */
typedef enum Signal {
    /* Heard by the one whom it happens to. */
    EVENT_TURN_START,
    EVENT_TURN_END,
    EVENT_ATTACKED,
    EVENT_ATTACK_DEALT,
    EVENT_HP_LOST,
    EVENT_HEALED,
    EVENT_BLOCK_GAINED,
    EVENT_STATUS_GAINED,
    EVENT_DEATH,
    /* Heard by all. */
    EVENT_FIGHT_START,
    EVENT_FIGHT_WON,
    EVENT_ROUND_END,
    EVENT_ENEMY_DIED,
    EVENT_CARD_PLAYED,
    EVENT_CARD_DRAWN,
    EVENT_CARD_DISCARDED,
    EVENT_CARD_EXHAUSTED,
    EVENT_SHUFFLED,
    EVENT_OFFERED,
    EVENT_CARD_ADDED,
    EVENT_CARD_REMOVED,
    EVENT_CARD_UPGRADED,
    /* Heard by the card that it happens to. */
    EVENT_THIS_DRAWN,
    EVENT_THIS_DISCARDED,
    EVENT_THIS_EXHAUSTED,
    EVENT_THIS_HELD,
    /* Asked of the one whom it concerns. */
    HOOK_ATTACK_DEAL,
    HOOK_ATTACK_TAKE,
    HOOK_BLOCK_GAIN,
    HOOK_BLOCK_EXPIRE,
    HOOK_HP_LOSE,
    HOOK_HEAL,
    HOOK_STATUS_GAIN,
    /* Asked of all. */
    HOOK_ENERGY_REFILL,
    HOOK_CARD_PLAY,
    HOOK_CARD_DRAW,
    HOOK_CARD_ADD,
    HOOK_CARD_REMOVE,
    HOOK_CARD_UPGRADE,
    HOOK_CARD_OFFER,
    /* Seen by observers alone. */
    NOTICE_REFUSED,
    NOTICE_DAMAGE,
    NOTICE_STATUS_LOST,
    NOTICE_ENERGY,
    NOTICE_MAX_HP,
    NOTICE_CARD_MOVED,
    NOTICE_CARD_MADE,
    NOTICE_CARD_CHANGED,
    NOTICE_INTENT,
    NOTICE_MOVE,
    NOTICE_ARRIVED,
    NOTICE_LEFT,
    NOTICE_CANCELLED,
    NOTICE_FIGHT_END,
    SIGNAL_COUNT,

    FIRST_SHARED_EVENT = EVENT_FIGHT_START,
    FIRST_CARD_EVENT = EVENT_THIS_DRAWN,
    FIRST_HOOK = HOOK_ATTACK_DEAL,
    FIRST_SHARED_HOOK = HOOK_ENERGY_REFILL,
    FIRST_NOTICE = NOTICE_REFUSED
} Signal;
extern const Vocabulary EVENTS;
extern const Vocabulary HOOKS;   /* from FIRST_HOOK */
extern const Vocabulary NOTICES; /* from FIRST_NOTICE */

extern const char *const ENEMY_EVENT_PHRASES[FIRST_SHARED_EVENT];

const char *signal_name(Signal signal);

enum { ENERGY_TYPE_COUNT = 11 }; /* "Free" follows them, for costs */
extern const Vocabulary SUPERTYPES, SUBTYPES, ENERGY_TYPES;

#endif
