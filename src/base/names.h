/* A map from a (group, name) pair to a number. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct Names {
    void *root;
} Names;

/* The number stored for the pair, or NULL. */
const int64_t *names_find(const Names *names, int64_t group, const char *name);

/* Copies the name, and replaces any number that it had. False if memory ran out. */
bool names_put(Names *names, int64_t group, const char *name, int64_t number);

void names_free(Names *names);

#endif
