/* cJSON, with its traps covered. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/buffer.h"

#include <cJSON.h>

enum { MAX_NESTING = 64 };

#define JSON_EACH(item, container)                                                                 \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                               \
    for (cJSON *item = json_first(container); item; item = item->next)

/* Strict JSON from UTF-8 text with a terminator after `length`. An error's place is a line and
 * column. A number that a double would change comes back as cJSON_Raw, spelt as it was. */
carddb_status json_parse(const char *text, size_t length, cJSON **json, carddb_error *error);

/* Writes "line L, column C" for an offset in UTF-8 text. */
void describe_offset(const char *text, size_t offset, char *place, size_t size);

static inline cJSON *json_first(const cJSON *container) {
    return container ? container->child : NULL;
}

/* These accept a NULL object and match the key exactly. */
cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key);
const char *json_text_or(const cJSON *object, const char *key, const char *fallback);
int32_t json_int(const cJSON *object, const char *key, int32_t fallback);
bool json_flag(const cJSON *object, const char *key);
bool json_has_word(const cJSON *list, const char *word);

/* The exact key, else one that words_match. */
cJSON *json_get_loosely(const cJSON *object, const char *key);

typedef enum Whole { WHOLE_OK, WHOLE_NOT_A_NUMBER, WHOLE_FRACTION, WHOLE_TOO_LARGE } Whole;

/* Reads a 32-bit whole number from a number, or from a string that holds one. */
Whole json_whole(const cJSON *item, int32_t *number);

/* These take `item`, which may be NULL, and give it back; or NULL if memory ran out. `key` is NULL
 * for a list. json_put appends, where json_set replaces a member of that name. */
cJSON *json_put(cJSON *container, const char *key, cJSON *item);
cJSON *json_set(cJSON *object, const char *key, cJSON *item);

/* The same as json_put, for building much at once: they clear `*complete` if memory ran out. Text
 * that is NULL or empty is left out. */
cJSON *json_build(bool *complete, cJSON *container, const char *key, cJSON *item);
void json_build_text(bool *complete, cJSON *object, const char *key, const char *text);
void json_build_number(bool *complete, cJSON *object, const char *key, double number);

/* These change a scalar or a key in place, and are false if memory ran out. */
bool json_become_text(cJSON *item, const char *text);
void json_become_int(cJSON *item, int32_t number);
bool json_rename(cJSON *item, const char *key);

/* Exchanges what two items hold, leaving their keys and places alone. */
void json_swap(cJSON *a, cJSON *b);

/* An object's members by key, in an array to free; NULL if memory ran out. */
const cJSON **json_sorted_members(const cJSON *object, size_t *count);

/* Exact, whatever the order of keys. */
bool json_equal(const cJSON *a, const cJSON *b);

/* On one line. */
void json_add_compact(Buffer *text, const cJSON *item);

/* As JSON, cut to a length that suits a message. */
void json_add_excerpt(Buffer *text, const cJSON *item);

/* Indented by `depth` levels, with whatever is short kept on one line. */
void json_add_pretty(Buffer *text, const cJSON *item, int depth);

/* Prints and deletes `json`. `complete` is false if building it ran out of memory. */
carddb_status json_finish(cJSON *json, bool complete, char **text, carddb_error *error);

#endif
