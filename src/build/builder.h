/* Building a rule set: load what a fight can reach, and compile it. */
#ifndef BUILD_BUILDER_H
#define BUILD_BUILDER_H

#include "build/rules.h"
#include "db/documents.h"

typedef struct Pending {
    Collection collection;
    int32_t index;
} Pending;

typedef struct Builder {
    carddb *db; /* also remembers a failure to build */
    Game game;
    carddb_rules *rules;
    Program *program;
    DeckRules *deck;
    Names words; /* free words, such as tags and groups, by the number that stands for each */
    int32_t word_count;
    ARRAY(Pending) pending;
    carddb_outcome findings;
    uint64_t hash;
    size_t missing; /* references so far that led nowhere */
} Builder;

/* What the tree being compiled can refer to. */
typedef struct Scope {
    const cJSON *document;
    Collection collection;
    int32_t status; /* whose triggers and rules these are */
    Span moves;
    const char *id; /* where `document` is only a part of one */
    int32_t power;  /* of the move */
    bool reacting;  /* in a trigger or a rule */
} Scope;

static inline const char *scope_id(const Scope *scope) {
    return scope->id ? scope->id : json_text(scope->document, "id");
}

/* Appends to one of the rule set's arrays; NULL if memory ran out. */
#define BUILDER_GROW(builder, array, n) builder_checked(builder, ARRAY_GROW(array, n))
void *builder_checked(Builder *builder, void *allocated);

/* ---- reach.c ---- */

/* Loads and checks a document, which the rule set then owns. NULL on a failure. */
const cJSON *load_for_rules(Builder *builder, const Document *document);

/* The index of a document, which will be compiled in its turn; 0 if there is no such thing. */
int32_t reach(Builder *builder, Collection collection, const char *id);

/* The same, where its absence is a gap in the document that names it. */
int32_t reach_from(Builder *builder, const Scope *scope, Collection collection, const char *id);

PRINTF_LIKE(2, 3) void note_gap(Builder *builder, const char *format, ...);

/* ---- compile.c ---- */

Code compile_effects(Builder *builder, const Scope *scope, const cJSON *effects);

/* Only the effects that `wanted` says yes to. */
typedef bool EffectFilter(const cJSON *effect, int stage);
Code compile_some_effects(Builder *builder, const Scope *scope, const cJSON *effects,
                          EffectFilter *wanted, int stage);

/* The number that stands for a free word, from 1. */
int32_t word_number(Builder *builder, const char *word);
Code compile_condition(Builder *builder, const Scope *scope, const cJSON *condition);
Value compile_value(Builder *builder, const Scope *scope, const cJSON *value, int32_t fallback);
void add_pair(Builder *builder, Span *span, int32_t index, int32_t number);

/* ---- listeners.c ---- */

/* Gives the scope's status the document's triggers and rules, a card's own events aside. */
void compile_listeners(Builder *builder, const Scope *scope);
Span compile_card_triggers(Builder *builder, const Scope *scope);
int32_t new_status(Builder *builder, Status status);

/* A hidden status with a record's triggers and rules, or 0 if it has none. */
int32_t status_for_listeners(Builder *builder, Scope scope);
void order_listeners(Builder *builder);

/* ---- documents.c ---- */

/* Makes room for a loaded document, and gives its index. */
int32_t reserve(Builder *builder, Collection collection, const cJSON *json);
void compile_pending(Builder *builder);
void compile_settings(Builder *builder, const cJSON *json);

/* Extends a span of pairs with a map of statuses to stacks. */
void add_statuses(Builder *builder, const Scope *scope, Span *span, const cJSON *map);

/* ---- battle.c and parties.c ---- */

int32_t reserve_for_battle(Builder *builder, Collection collection, const cJSON *json);
void compile_for_battle(Builder *builder, Pending next);
void start_battle_rules(Builder *builder, const cJSON *json);
void finish_battle_rules(Builder *builder);

/* `side` is a team or a creature. */
void add_side(Builder *builder, int side, const Document *document);
void add_members(Builder *builder, int side, const Scope *scope, const cJSON *members);

#endif
