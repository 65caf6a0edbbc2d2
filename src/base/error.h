/* Filling in a carddb_error, and reading the caller's option structs. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "carddb.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns a failing status to the caller. Not for functions that have something to release. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        carddb_status tried = (call);                                                              \
        if (tried != CARDDB_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

PRINTF_LIKE(4, 5)
void error_set(carddb_error *error, carddb_status code, const char *place, const char *format, ...);

/* Macros, so that static analysis sees which status comes back. */
#define fail_at(error, code, place, ...)                                                           \
    (error_set(error, code, place, __VA_ARGS__), (carddb_status)(code))
#define fail(error, code, ...) fail_at(error, code, "", __VA_ARGS__)
#define out_of_memory(error) fail(error, CARDDB_NO_MEMORY, "out of memory")

/* Copies a struct that starts with its size, and zeroes what an older caller does not know of. */
carddb_status read_options(void *into, size_t size, const void *given, carddb_error *error);

#endif
