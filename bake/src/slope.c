/* The slope filter: which triangles are ground. */
#include "bake/src/slope.h"

#include "bake/src/size_limits.h"

/* Degrees. Rounding to millimetres tilts a triangle one metre across by about this much. */
#define SLOPE_TOLERANCE 0.1

/* The winding is flipped only if this many times more ground faces down than up. */
#define FLIP_RATIO 20

double pwk_slope_limit(float max_slope)
{
    const double cosine = pwk_cosine((double)max_slope + SLOPE_TOLERANCE);
    return cosine * cosine;
}

pwk_winding pwk_resolve_winding(pwk_winding given, const pwk_tally tallies[2])
{
    if (given != PWK_WINDING_AUTO) {
        return given;
    }
    return tallies[PWK_FACES_UP].area < tallies[PWK_FACES_DOWN].area / FLIP_RATIO ? PWK_WINDING_CW
                                                                                  : PWK_WINDING_CCW;
}

static pwk_coverage coverage_of(pwk_winding winding, pwk_tally up, pwk_tally down)
{
    up = winding == PWK_WINDING_CW ? (pwk_tally){0} : up;
    down = winding == PWK_WINDING_CCW ? (pwk_tally){0} : down;
    return (pwk_coverage){(double)(up.area + down.area) / (2 * PWK_SUBCELLS),
                          (double)(up.length + down.length) / PWK_SUBCELLS};
}

pwk_status pwk_filter_slopes(pwk_plan *plan, pwk_error *error)
{
    pwk_mesh_settings *settings = &plan->rules.settings;
    const double limit = pwk_slope_limit(settings->agent.max_slope);
    pwk_tally tallies[2] = {{0}};
    PWK_TRY(PWK_NEW(plan->arena, plan->facings, plan->level.triangle_count));
    for (uint32_t triangle = 0; triangle < plan->level.triangle_count; triangle++) {
        const pwk_facing facing = pwk_facing_of(pwk_triangle_normal(&plan->level, triangle), limit);
        plan->facings[triangle] = (uint8_t)facing;
        plan->degenerate_count += facing == PWK_FACES_NOWHERE;
        if (facing <= PWK_FACES_DOWN) {
            const pwk_grid_triangle snapped = pwk_plan_triangle(plan, triangle);
            pwk_tally_add(&tallies[facing], &snapped);
        }
    }
    settings->winding = pwk_resolve_winding(settings->winding, tallies);
    return pwk_check_coverage(
        plan, coverage_of(settings->winding, tallies[PWK_FACES_UP], tallies[PWK_FACES_DOWN]), error);
}
