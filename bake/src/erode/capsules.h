/* Takes from the spans all that lies within the agent's radius of the walls: a capsule for each. */
#ifndef POLYWALK_BAKE_ERODE_CAPSULES_H
#define POLYWALK_BAKE_ERODE_CAPSULES_H

#include "bake/src/erode/walls.h"

/* One wall in the list of those that reach into a cut's cell. */
typedef struct pwk_wall_visit {
    union {
        uint32_t span;    /* Until the cuts are made. */
        uint32_t earlier; /* Or PWK_NONE. */
    };
    uint32_t wall;
    pwk_opening openings[PWK_DIRECTION_COUNT]; /* That it leaves. */
} pwk_wall_visit;

typedef struct pwk_wall_visits {
    uint32_t *latest; /* For each of the surface's cuts, or PWK_NONE. */
    PWK_ARRAY(pwk_wall_visit) all;
} pwk_wall_visits;

/* Narrows the openings of cuts, and removes the spans that one capsule covers. The visits lie in `scratch`.
 */
pwk_status pwk_subtract_capsules(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_walls *walls,
                                 pwk_arena *arena, pwk_arena *scratch, pwk_wall_visits *visits);

#endif
