/* Checks of single numbers, words, texts and references. */
#include "language/check.h"

#include "base/words.h"

#include <stdio.h>

static void become_text(Check *check, cJSON *item, const char *text) {
    check->outcome->no_memory |= !json_become_text(item, text);
}

static void become_digits(Check *check, cJSON *item, int32_t number) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", number);
    become_text(check, item, digits);
}

bool check_number(Check *check, cJSON *item, const Place *place, int32_t min, int32_t max) {
    int32_t number = 0;
    Whole whole = json_whole(item, &number);
    if (whole == WHOLE_NOT_A_NUMBER)
        check_error(check, "wrong_type", place, item, "is not a number");
    else if (whole == WHOLE_FRACTION)
        check_error(check, "wrong_type", place, item, "is not a whole number");
    else if (whole == WHOLE_TOO_LARGE || number > max || (number < min && max < INT32_MAX))
        check_error(check, "out_of_range", place, item, "is outside the limits of %d to %d", min,
                    max);
    else if (number < min)
        check_error(check, "out_of_range", place, item, "must be at least %d", min);
    else {
        json_become_int(item, number);
        return true;
    }
    return false;
}

static bool check_text(Check *check, const cJSON *item, const Place *place, size_t limit) {
    if (!cJSON_IsString(item)) {
        check_error(check, "wrong_type", place, item, "is not text; write it in double quotes");
        return false;
    }
    size_t length = strlen(item->valuestring);
    /* Longer texts are reported wherever they are, by check_contents. */
    if (length > limit && length <= MAX_TEXT_BYTES)
        check_error(check, "limit", place, item, "is %zu bytes long, past the limit of %zu", length,
                    limit);
    return length <= limit;
}

static bool check_id(Check *check, cJSON *item, const Place *place, size_t limit) {
    if (cJSON_IsNumber(item) || cJSON_IsRaw(item)) {
        Buffer digits = {0};
        json_add_compact(&digits, item);
        become_text(check, item, buffer_text(&digits));
        buffer_free(&digits);
    }
    if (!check_text(check, item, place, limit))
        return false;
    if (item->valuestring[strspn(item->valuestring, " \t\r\n")] != '\0')
        return true;
    check_error(check, "missing_field", place, item, "is blank; an id needs some text");
    return false;
}

void check_word(Check *check, const Field *field, cJSON *item, const Place *place) {
    if (!check_text(check, item, place, MAX_NAME_BYTES))
        return;
    int index = word_index(field->words->words, item->valuestring);
    if (index >= 0 && word_fits_mode(field->words, index, check->mode)) {
        become_text(check, item, field->words->words[index]);
    } else if (!(field->flags & OPEN_WORDS) && !check_excuses(check)) {
        const char *fitting[SIGNAL_COUNT + 1] = {NULL}; /* no vocabulary is longer */
        for (int i = 0, count = 0; field->words->words[i]; i++)
            if (word_fits_mode(field->words, i, check->mode))
                fitting[count++] = field->words->words[i];
        check_unknown_word(check, field->words->name, fitting, item, place);
    }
}

void fold_id(char *id) {
    for (; *id; id++)
        if (*id >= 'A' && *id <= 'Z')
            *id = (char)(*id - 'A' + 'a');
}

bool split_upgrade(const char *id, char *base) {
    size_t length = strnlen(id, MAX_ID_BYTES + 1);
    bool upgraded = length > 1 && id[length - 1] == '+' && id[length] == '\0';
    if (upgraded || length > MAX_ID_BYTES)
        length--;
    memcpy(base, id, length);
    base[length] = '\0';
    return upgraded;
}

static void check_own_move(Check *check, const char *id, const Place *place) {
    const cJSON *enemy = enclosing(place, &ENEMY_SHAPE);
    if (!enemy) {
        check_error(check, "conflict", place, NULL, "names a move, which only an enemy can do");
        return;
    }
    const cJSON *moves = json_get(enemy, "moves");
    JSON_EACH (move, moves)
        if (same(cJSON_GetStringValue(json_get_loosely(move, "id")), id))
            return;
    Nearest nearest;
    nearest_start(&nearest, id);
    const char *best = NULL;
    JSON_EACH (move, moves)
        if (json_text(move, "id") && nearest_offer(&nearest, json_text(move, "id")))
            best = json_text(move, "id");
    check_error(check, "unknown_word", place, NULL,
                "names \"%s\", not one of this enemy's moves%s%s%s", id,
                best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
}

void check_reference(Check *check, Collection collection, const char *id, const Place *place) {
    char base[MAX_ID_BYTES + 1];
    if (collection == COLLECTION_OWN_MOVES) {
        check_own_move(check, id, place);
    } else if (check->on_reference) {
        bool upgraded =
            collection == COLLECTION_CARDS && check->mode == MODE_DECK && split_upgrade(id, base);
        check->on_reference(check, collection, upgraded ? base : id, place);
    }
}

static void check_flag(Check *check, cJSON *item, const Place *place) {
    static const char *const words[] = {"false", "true", NULL};
    int truth = word_index(words, cJSON_GetStringValue(item));
    if (truth >= 0) {
        json_become_int(item, truth);
        item->type = truth ? cJSON_True : cJSON_False;
    } else if (!cJSON_IsBool(item)) {
        check_error(check, "wrong_type", place, item, "is not true or false");
    }
}

static void check_cost(Check *check, cJSON *item, const Place *place) {
    int32_t number;
    if (cJSON_IsString(item) && words_match(item->valuestring, "x"))
        become_text(check, item, "x");
    else if (json_whole(item, &number) == WHOLE_NOT_A_NUMBER)
        check_error(check, "wrong_type", place, item, "is not a cost; use 0 to %d, or \"x\"",
                    MAX_COST);
    else
        check_number(check, item, place, 0, MAX_COST);
}

static void check_priority(Check *check, cJSON *item, const Place *place) {
    int32_t number;
    int index = word_index(PRIORITIES.words, cJSON_GetStringValue(item));
    if (index >= 0)
        json_become_int(item, PRIORITY_LOWEST + index);
    else if (cJSON_IsString(item) && json_whole(item, &number) == WHOLE_NOT_A_NUMBER)
        check_unknown_word(check, "priority", PRIORITIES.words, item, place);
    else
        check_number(check, item, place, PRIORITY_LOWEST, PRIORITY_HIGHEST);
}

/* Digits with at most one sign before or after them, or a sign alone. */
static bool is_printed_number(const char *text) {
    static const char *const signs[] = {"", "+", "-", "×", "x", "X", "*", "?", "−", "＋", NULL};
    size_t before = strcspn(text, "0123456789");
    size_t digits = strspn(text + before, "0123456789");
    const char *after = text + before + digits;
    for (size_t i = 0; signs[i] && digits <= 9; i++)
        if ((before == 0 && same(after, signs[i])) ||
            (*after == '\0' && strlen(signs[i]) == before && strncmp(text, signs[i], before) == 0))
            return true;
    return false;
}

static void check_printed(Check *check, const Field *field, cJSON *item, const Place *place) {
    if (!cJSON_IsString(item)) {
        if (check_number(check, item, place, field->min, 999999999))
            become_digits(check, item, item->valueint);
    } else if (!is_printed_number(item->valuestring) && !check_excuses(check)) {
        check_error(check, "wrong_type", place, item,
                    "is not a printed number, such as \"30\", \"30+\", \"20×\" or \"×2\"");
    }
}

void check_scalar(Check *check, const Field *field, cJSON *item, const Place *place) {
    bool bounded = field->min || field->max;
    switch (field->type) {
    case FIELD_ID:
        check_id(check, item, place, MAX_ID_BYTES);
        break;
    case FIELD_NAME:
        check_text(check, item, place, MAX_NAME_BYTES);
        break;
    case FIELD_TEXT:
        check_text(check, item, place, MAX_TEXT_BYTES);
        break;
    case FIELD_INT:
        if (check_number(check, item, place, bounded ? field->min : INT32_MIN,
                         bounded ? field->max : INT32_MAX) &&
            field->flags & QUOTED)
            become_digits(check, item, item->valueint);
        break;
    case FIELD_BOOL:
        check_flag(check, item, place);
        break;
    case FIELD_WORD:
        check_word(check, field, item, place);
        break;
    case FIELD_REFERENCE:
        if (cJSON_IsString(item) && has_folded_ids(field->refers))
            fold_id(item->valuestring);
        if (check_id(check, item, place, MAX_ID_BYTES + 1))
            check_reference(check, field->refers, item->valuestring, place);
        break;
    case FIELD_COST:
        check_cost(check, item, place);
        break;
    case FIELD_PRIORITY:
        check_priority(check, item, place);
        break;
    case FIELD_ACCURACY:
        if (!cJSON_IsTrue(item))
            check_number(check, item, place, 0, 100);
        break;
    case FIELD_SCALED:
        if (cJSON_IsString(item) && json_whole(item, &(int32_t){0}) == WHOLE_NOT_A_NUMBER)
            check_word(check, field, item, place);
        else
            check_number(check, item, place, -100, 100);
        break;
    case FIELD_PRINTED:
        check_printed(check, field, item, place);
        break;
    default:
        break;
    }
}
