/* One sitting of `play`. */
#ifndef TOOL_PLAY_H
#define TOOL_PLAY_H

#include "tool/screen.h"

enum { UNDO_STEPS = 100 };

typedef struct Sitting {
    Call *call;
    Screen screen;
    Match match;
    Match past[UNDO_STEPS];
    size_t past_count;
    bool redraw, quit;
} Sitting;

typedef enum Stage { STAGE_TURN, STAGE_CHOICE, STAGE_REWARD, STAGE_OVER } Stage;

bool at_shop(const Sitting *sitting);

/* Does what a line says. `cards` are those that a number refers to. */
void obey(Sitting *sitting, Stage stage, const carddb_cards *cards, const char *line);

#endif
