/* A progress bar on standard error. */
#ifndef POLYWALK_CLI_PROGRESS_H
#define POLYWALK_CLI_PROGRESS_H

#include <polywalk/bake.h>

typedef struct progress_bar {
    double next_draw; /* By seconds_now(). */
    int width;        /* Of what is on the screen. */
} progress_bar;

/* Makes the bake report to `bar`, if standard error is a terminal. */
void attach_progress_bar(progress_bar *bar, pwk_bake_config *config);
void erase_progress_bar(const progress_bar *bar);

#endif
