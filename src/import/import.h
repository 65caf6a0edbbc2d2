/* One import, from its files to its rows. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "base/names.h"
#include "db/documents.h"

/* A mode that nothing has stated. */
#define NO_MODE MODE_COUNT

typedef struct File {
    char *path;
    const carddb_source *given; /* set if its bytes came with it */
    bool in_folder;             /* so it may be of no known kind */
    bool read_once;             /* a pipe, say */
    bool waiting;               /* for its game's mode to be known */
    cJSON *json;                /* kept while it waits, if that is cheap */
} File;

typedef enum Layout {
    LAYOUT_UNKNOWN,
    LAYOUT_EMPTY,
    LAYOUT_SCENARIOS,
    LAYOUT_OUTPUT, /* a save, or the results of a simulation */
    LAYOUT_NATIVE,
    LAYOUT_BARE /* documents of one collection, alone or in a list */
} Layout;

/* What a file's content shows it to be. */
typedef struct Format {
    Layout layout;
    Collection collection; /* of bare documents */
    bool foreign;          /* another tool's */
    const char *game;      /* NULL to use the file's name */
    Mode stated, implied;
} Format;

typedef struct Target {
    Game game;
    Mode implied;
    bool settled;      /* the game has its mode and its row */
    bool mode_guessed; /* from the content of a new game's files */
    Mode old_mode;     /* if this import changes it; else NO_MODE */
    const char *mode_file;
    cJSON *header;        /* what this import's files say, merged */
    cJSON *stored_header; /* what the database said before */
    bool header_states_mode;
    size_t errors;
    carddb_change changes[COLLECTION_COUNT];
} Target;

typedef struct Link {
    Collection collection;
    char id[MAX_ID_BYTES + 2];
} Link;

typedef struct Import {
    carddb *db;
    carddb_import_options options;
    Mode mode; /* the option's */
    carddb_outcome *outcome;
    ARRAY(File) files;
    ARRAY(Target) targets;
    Names seen;        /* see seen_group; the number is a file's index, or -1 less it if refused */
    ARRAY(Link) links; /* of the document in hand */
} Import;

static inline int64_t seen_group(const Game *game, Collection collection) {
    return game->row * COLLECTION_COUNT + collection;
}

#define report_file(import, level, its_code, file_path, ...)                                       \
    outcome_report((import)->outcome,                                                              \
                   (carddb_finding){.severity = (level), .code = (its_code), .file = (file_path)}, \
                   __VA_ARGS__)

/* ---- files.c ---- */

/* Adds each source's file, or those under its folder. */
carddb_status list_sources(Import *import, const carddb_source *sources, size_t count,
                           carddb_error *error);

/* The file as JSON. NULL, with a finding, if it is not that. */
cJSON *read_json(Import *import, File *file, size_t *size);

carddb_status check_encoding(const char *encoding, carddb_error *error);

/* ---- recognise.c ---- */

Format recognise(const cJSON *json);

/* Gives each card of a catalogue that lacks an id one from its name, or else its position. */
bool give_ids(cJSON *cards);

/* ---- targets.c ---- */

/* The game that a file is for. NULL, with a finding, if its id will not do. */
Target *target_for(Import *import, const File *file, const Format *format);

/* Gives the game its row, in the stated mode if there is one. False, with a finding, if not. */
bool settle_target(Import *import, Target *target, Mode stated, const File *file);

/* Takes a file's header and its unknown top-level keys, either of which may be NULL. */
void add_header(Import *import, Target *target, const File *file, cJSON *header, cJSON *extras);

/* Stores the header, prunes, and counts what was done. */
void finish_target(Import *import, Target *target);

/* ---- import.c ---- */

/* Checks a document and stores it unless it is there already. `file` is NULL for a header. */
void import_document(Import *import, Target *target, const File *file, bool foreign,
                     Collection collection, cJSON *json, const Place *place);

/* Sets an import up. Call import_free whatever the status. */
carddb_status import_start(Import *import, carddb *db, const carddb_import_options *options,
                           carddb_outcome **outcome, carddb_error *error);

/* Runs inside the caller's transaction. Bad data is a finding, not a failure. */
carddb_status import_sources(Import *import, const carddb_source *sources, size_t count,
                             carddb_error *error);
void import_free(Import *import);

#endif
