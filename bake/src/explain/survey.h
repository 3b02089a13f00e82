/* Measures the true geometry round a place, by walking away from it along rays. */
#ifndef POLYWALK_BAKE_EXPLAIN_SURVEY_H
#define POLYWALK_BAKE_EXPLAIN_SURVEY_H

#include "bake/src/explain/inquiry.h"

/* The worst of something that the walks got past. Of equals, it is the nearest. */
typedef struct pwk_extreme {
    double value;
    double distance; /* Infinite until there is one. */
    pwk_vec3 at;
    uint32_t triangle; /* Of the floor there. */
} pwk_extreme;

typedef struct pwk_survey {
    const pwk_plan *context; /* Its agent does the walking. */
    pwk_arena *arena;
    double reach;
    pwk_vec3 feet;
    double ceiling;     /* Above the feet. */
    bool is_under_back; /* That ceiling is the back of a face. */
    pwk_indices triangles;
    PWK_ARRAY(struct pwk_ray_section) sections;
    pwk_extreme step, headroom, slope; /* Of all places so far. The slope is 1 less its cosine. */
} pwk_survey;

/* The obstacle at which a walk ends. */
typedef struct pwk_walk_end {
    double distance; /* Infinite if there is none within reach. */
    pwk_point direction;
    pwk_vec3 at; /* The feet, if there is none. */
    bool is_drop;
    bool is_back; /* Of a face. */
} pwk_walk_end;

pwk_survey pwk_survey_begin(const pwk_plan *context, double reach, pwk_arena *arena);

/* Moves to the ground within a step of a point. */
pwk_status pwk_survey_stand(pwk_survey *survey, pwk_vec3 point);

/* The direction may have any length but zero. */
pwk_walk_end pwk_survey_walk(pwk_survey *survey, pwk_point direction);

/* The nearest obstacle, and the nearest within 45 degrees of the other way. */
void pwk_survey_look_round(pwk_survey *survey, pwk_walk_end nearest[2]);

#endif
