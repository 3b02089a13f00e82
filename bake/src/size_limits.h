/* Refusing a level that is too large, with a setting that would do. */
#ifndef POLYWALK_BAKE_SIZE_LIMITS_H
#define POLYWALK_BAKE_SIZE_LIMITS_H

#include "bake/src/plan.h"

/* How much ground there is to voxelize, in cells. Thin triangles cost their length, not their area. */
typedef struct pwk_coverage {
    double area, length;
} pwk_coverage;

/* For a level with a triangle beyond the grid. */
pwk_status pwk_refuse_extent(const pwk_plan *plan, pwk_error *error);

pwk_status pwk_check_coverage(const pwk_plan *plan, pwk_coverage coverage, pwk_error *error);

#endif
