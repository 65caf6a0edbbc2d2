#include "base/names.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    int64_t group, number;
    const char *name;
} Entry;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return strcmp(a->name, b->name);
}

const int64_t *names_find(const Names *names, int64_t group, const char *name) {
    Entry key = {.group = group, .name = name};
    Entry *const *found = tfind(&key, &names->root, compare_entries);
    return found ? &(*found)->number : NULL;
}

bool names_put(Names *names, int64_t group, const char *name, int64_t number) {
    size_t size = strlen(name) + 1;
    Entry *entry = malloc(sizeof *entry + size);
    if (!entry)
        return false;
    *entry = (Entry){group, number, memcpy(entry + 1, name, size)};
    Entry **stored = tsearch(entry, &names->root, compare_entries);
    if (stored)
        (*stored)->number = number;
    if (!stored || *stored != entry)
        free(entry);
    return stored != NULL;
}

void names_free(Names *names) {
    tdestroy(names->root, free);
    names->root = NULL;
}
