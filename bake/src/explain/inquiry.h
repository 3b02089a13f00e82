/* One question about a level, and what its parts find out. */
#ifndef POLYWALK_BAKE_EXPLAIN_INQUIRY_H
#define POLYWALK_BAKE_EXPLAIN_INQUIRY_H

#include "bake/src/base/context.h"

#include <polywalk/explain.h>

typedef struct pwk_inquiry {
    const pwk_level *level;
    pwk_bake_config config; /* As it was given, with all of its profiles. */
    uint32_t profile;
    bool is_way;
    pwk_plan *context;  /* Of the profile. */
    pwk_vec3 points[2]; /* On the surfaces that were asked about; the same twice for a spot. */
    pwk_error *error;
} pwk_inquiry;

/* PWK_CAUSE_RADIUS comes in several forms. */
typedef enum pwk_tightness {
    PWK_NEAR_WALL,
    PWK_NEAR_DROP,
    PWK_NARROW_PASSAGE,
    PWK_NOTHING_NEAR
} pwk_tightness;

typedef struct pwk_finding {
    pwk_cause cause;
    pwk_vec3 at;
    double measured;
    pwk_tightness tightness;
    double rise;    /* Between the two sides of a wall or a gap, if it is more than the agent's height. */
    bool is_beside; /* The spot in question is only within the radius of this. */
    bool fits;      /* The true geometry would let the agent pass, and the mesh is too coarse. */
} pwk_finding;

#endif
