/* One question about a level, and what its parts find out. */
#ifndef POLYWALK_BAKE_EXPLAIN_INQUIRY_H
#define POLYWALK_BAKE_EXPLAIN_INQUIRY_H

#include "bake/src/plan.h"

#include <polywalk/explain.h>

typedef struct pwk_inquiry {
    const pwk_level *level;
    pwk_bake_config config; /* As it was given, with all of its profiles. */
    uint32_t profile;
    bool is_way;
    pwk_arena *arena;
    pwk_plan *plan;       /* Of the profile. */
    pwk_vec3 points[2];   /* On the surfaces that were asked about; the same twice for a spot. */
    uint32_t loose_count; /* As in the outcome of the config itself. */
    pwk_error *error;
} pwk_inquiry;

/* PWK_CAUSE_RADIUS comes in several forms. */
typedef enum pwk_tightness {
    PWK_NEAR_WALL,
    PWK_NEAR_DROP,
    PWK_NARROW_PASSAGE,
    PWK_OUTSIDE_OUTLINE /* The voxels are walkable, but the polygons stop short of them. */
} pwk_tightness;

typedef struct pwk_finding {
    pwk_cause cause;
    pwk_vec3 at;
    double measured;
    pwk_tightness tightness;
    bool is_beside; /* The ground in question is sound, but within the radius of this. */
} pwk_finding;

/* What a bake makes of the two points. */
typedef struct pwk_outcome {
    bool has_ground[2];
    double island_areas[2];
    bool is_joined;
    uint32_t loose_count; /* Seeds and links without ground, which pwk_bake would refuse. */
} pwk_outcome;

/* Bakes the inquiry's profile of a config. A bake that is empty has no ground. */
pwk_status pwk_try_config(const pwk_inquiry *inquiry, const pwk_bake_config *config, pwk_outcome *outcome,
                          pwk_error *error);

/* Whether a changed config joins the points, and leaves seeds and links their ground. One that the bake
 * refuses is just no remedy. */
pwk_status pwk_try_remedy(const pwk_inquiry *inquiry, const pwk_bake_config *config, bool *is_enough);

/* Puts a finding into words, and looks for a setting that helps. `subject` names the end that it is about,
 * and may be NULL. */
pwk_status pwk_advise(const pwk_inquiry *inquiry, const pwk_finding *finding, const char *subject,
                      pwk_explanation *explanation);

#endif
