/* Pokémon Showdown's tables and team text, as native documents. */
#ifndef IMPORT_SHOWDOWN_H
#define IMPORT_SHOWDOWN_H

#include "import/import.h"

#define SHOWDOWN_PRESET "classic"

/* ---- showdown.c ---- */

void import_showdown(Import *import, Target *target, const File *file, Collection collection,
                     const cJSON *table);

/* ---- showdown_moves.c ---- */

/* Adds the modelled fields of a move, or the reason why it is unsupported. False if memory ran
 * out. `preset` and `sentences` are the files of data/presets. */
bool translate_move(const cJSON *source, cJSON *move, const cJSON *preset, const cJSON *sentences);

/* ---- sentences.c ---- */

enum { FINGERPRINT_BYTES = 17 };

void fingerprint_text(const char *text, char *digits);

/* The first sentence whose fingerprint is not in the list `known`, or NULL. */
const char *unknown_sentence(const char *text, const cJSON *known, size_t *length, bool *complete);

/* ---- team_text.c ---- */

bool is_team_text(const File *file, const char *text);

/* A team, or a list of several. */
cJSON *read_team_text(Import *import, const File *file, const char *text);

/* For members with Hidden Power and no IVs. It needs the chart, so it is done last. */
void give_hidden_power_ivs(Import *import, Target *target, const File *file, cJSON *team);

#endif
