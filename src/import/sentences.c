/* Fingerprints of the sentences that describe Showdown's moves. scripts/fingerprint-sentences.py
 * makes the list of known ones, and must normalise in the same way. */
#include "base/words.h"
#include "import/showdown.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const STAT_WORDS[] = {"Attack",   "Defense",     "Speed", "Special", "Sp",
                                         "Atk",      "Def",         "SpA",   "SpD",     "Spe",
                                         "accuracy", "evasiveness", NULL};

void fingerprint_text(const char *text, char *digits) {
    (void)snprintf(digits, FINGERPRINT_BYTES, "%016" PRIx64,
                   hash_text(UINT64_C(0xCBF29CE484222325), text));
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (unsigned char)c >= 0x80;
}

static bool is_word(const char *start, size_t length, const char *word) {
    return strlen(word) == length && memcmp(start, word, length) == 0;
}

/* '#' for a number, '@' for a stat, and otherwise 0. */
static char sign_for(const char *start, size_t length) {
    for (size_t i = 0; STAT_WORDS[i]; i++)
        if (is_word(start, length, STAT_WORDS[i]))
            return '@';
    return is_digit(*start) ? '#' : '\0';
}

static void normalise(const char *at, const char *end, Buffer *normal) {
    char last = '\0';
    while (at < end) {
        size_t length = 0;
        while (at + length < end && (is_digit(*at) ? is_digit(at[length]) : is_letter(at[length])))
            length++;
        if (length && !is_word(at, length, "and")) {
            char sign = sign_for(at, length);
            if (!sign)
                buffer_format(normal, "%.*s ", (int)length - is_word(at, length, "stages"), at);
            else if (sign != last)
                buffer_format(normal, "%c ", sign);
            last = sign;
        }
        at += length ? length : 1;
    }
}

static const char *sentence_end(const char *start) {
    const char *stop = strstr(start, ". ");
    while (stop && stop - start >= 2 && memcmp(stop - 2, "Sp", 2) == 0)
        stop = strstr(stop + 1, ". ");
    return stop ? stop + 1 : start + strlen(start);
}

const char *unknown_sentence(const char *text, const cJSON *known, size_t *length, bool *complete) {
    for (const char *end; *(text += strspn(text, " ")); text = end) {
        end = sentence_end(text);
        Buffer normal = {0};
        normalise(text, end, &normal);
        char digits[FINGERPRINT_BYTES];
        fingerprint_text(buffer_text(&normal), digits);
        *complete &= !normal.failed;
        buffer_free(&normal);
        *length = (size_t)(end - text);
        if (!json_has_word(known, digits))
            return text;
    }
    return NULL;
}
