/* The slope filter: which triangles are ground. */
#include "bake/src/size_limits.h"

#include <stdlib.h>

/* Degrees. Rounding to millimetres tilts a triangle one metre across by about this much. */
#define SLOPE_TOLERANCE 0.1

/* The winding is flipped only if this many times more ground faces down than up. */
#define FLIP_RATIO 20

/* Whole numbers, so that the order of the triangles does not change the sums. */
typedef struct tally {
    uint64_t area;   /* In 512ths of a cell. */
    uint64_t length; /* In subcells. */
} tally;

static pwk_facing facing_of(pwk_level_point normal, double cosine_squared)
{
    const double length_squared = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
    if (length_squared == 0) {
        return PWK_FACES_NOWHERE;
    }
    if (normal.y * normal.y < cosine_squared * length_squared) {
        return PWK_FACES_SIDEWAYS;
    }
    return normal.y > 0 ? PWK_FACES_UP : PWK_FACES_DOWN;
}

static void add_to_tally(tally *sum, const pwk_grid_triangle *triangle)
{
    const uint64_t area = (uint64_t)llabs(pwk_grid_triangle_normal(triangle).y) >> PWK_SUBCELL_BITS;
    sum->area = PWK_MIN(sum->area + area, UINT64_MAX / 4);
    sum->length += (uint64_t)pwk_max(triangle->max.x - triangle->min.x, triangle->max.z - triangle->min.z);
}

static pwk_coverage coverage_of(pwk_winding winding, tally up, tally down)
{
    up = winding == PWK_WINDING_CW ? (tally){0} : up;
    down = winding == PWK_WINDING_CCW ? (tally){0} : down;
    return (pwk_coverage){(double)(up.area + down.area) / (2 * PWK_SUBCELLS),
                          (double)(up.length + down.length) / PWK_SUBCELLS};
}

pwk_status pwk_filter_slopes(pwk_plan *plan, pwk_error *error)
{
    pwk_mesh_settings *settings = &plan->rules.settings;
    const double cosine = pwk_cosine((double)settings->agent.max_slope + SLOPE_TOLERANCE);
    tally tallies[2] = {{0}};
    PWK_TRY(PWK_NEW(plan->arena, plan->facings, plan->level.triangle_count));
    for (uint32_t triangle = 0; triangle < plan->level.triangle_count; triangle++) {
        const pwk_facing facing = facing_of(pwk_triangle_normal(&plan->level, triangle), cosine * cosine);
        plan->facings[triangle] = (uint8_t)facing;
        plan->degenerate_count += facing == PWK_FACES_NOWHERE;
        if (facing <= PWK_FACES_DOWN) {
            const pwk_grid_triangle snapped = pwk_plan_triangle(plan, triangle);
            add_to_tally(&tallies[facing], &snapped);
        }
    }
    const tally up = tallies[PWK_FACES_UP];
    const tally down = tallies[PWK_FACES_DOWN];
    if (settings->winding == PWK_WINDING_AUTO) {
        settings->winding = up.area < down.area / FLIP_RATIO ? PWK_WINDING_CW : PWK_WINDING_CCW;
    }
    return pwk_check_coverage(plan, coverage_of(settings->winding, up, down), error);
}
