/* Running one scenario of the deck mode. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "play/fight.h"

extern const Shape SCENARIO_SHAPE;

typedef struct Trial {
    const cJSON *scenario; /* checked */
    carddb_fight *fight;
    Buffer failures; /* a line each */
} Trial;

PRINTF_LIKE(2, 3) void trial_fail(Trial *trial, const char *format, ...);

void set_position(Trial *trial);
void take_steps(Trial *trial);
void check_expectations(Trial *trial, const cJSON *expect);

#endif
