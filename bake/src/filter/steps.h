/* Judges steps on the true ground. */
#ifndef POLYWALK_BAKE_FILTER_STEPS_H
#define POLYWALK_BAKE_FILTER_STEPS_H

#include "bake/src/filter/compact_heightfield.h"

/* Links the doubtful pairs of spans between which no riser is higher than the climb, and keeps them in the
 * surface's `step_links`. The list is used up. */
pwk_status pwk_judge_steps(pwk_surface *surface, pwk_step_links *doubtful, pwk_arena *arena);

#endif
