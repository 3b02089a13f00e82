#include "bake/src/explain/triangles.h"

bool pwk_height_at(const pwk_level *level, uint32_t triangle, pwk_point point, double *height)
{
    const pwk_vec3 corners[3] = {pwk_corner_of(level, triangle, 0), pwk_corner_of(level, triangle, 1),
                                 pwk_corner_of(level, triangle, 2)};
    const double whole = pwk_turn(pwk_plan_of(corners[0]), pwk_plan_of(corners[1]), pwk_plan_of(corners[2]));
    *height = 0;
    for (uint32_t i = 0; whole != 0 && i < 3; i++) {
        const double share =
            pwk_turn(pwk_plan_of(corners[(i + 1) % 3]), pwk_plan_of(corners[(i + 2) % 3]), point) / whole;
        if (share < -1e-9) {
            return false;
        }
        *height += share * (double)corners[i].y;
    }
    return whole != 0;
}

/* A point may have sunk into the ground by a step, or by half of the agent if nothing lies under it. Where a
 * crate's underside lies on a floor, the floor is meant. */
uint32_t pwk_find_surface(const pwk_plan *context, pwk_vec3 point, pwk_vec3 *surface)
{
    const pwk_mesh_settings *settings = &context->params.settings;
    const double sunk = (double)PWK_MAX(settings->agent.max_climb, settings->cell_height);
    uint32_t best = PWK_NONE;
    double least = HUGE_VAL;
    for (uint32_t triangle = 0; triangle < context->level.triangle_count; triangle++) {
        double height;
        if (pwk_height_at(&context->level, triangle, pwk_plan_of(point), &height) &&
            height - (double)point.y <= PWK_MAX(sunk, (double)settings->agent.height / 2)) {
            const double rise = height - (double)point.y;
            const double rank = (rise > sunk ? 0x1p30 * context->params.height_unit : 0) + fabs(rise) +
                                (pwk_is_ground(context, triangle) ? 0 : 2 * context->params.height_unit);
            if (rank < least) {
                least = rank;
                best = triangle;
                *surface = (pwk_vec3){point.x, (float)height, point.z};
            }
        }
    }
    return best;
}

/* The inverse of pwk_cosine, by halving. */
static double angle_with_cosine(double cosine)
{
    double degrees = 0;
    for (int bit = 1; bit < 24; bit++) {
        const double more = degrees + 90.0 / (1 << bit);
        degrees = pwk_cosine(more) >= cosine ? more : degrees;
    }
    return degrees;
}

pwk_finding pwk_judge_triangle(const pwk_plan *context, uint32_t triangle, pwk_vec3 at)
{
    const pwk_level_point normal = pwk_triangle_normal(&context->level, triangle);
    const pwk_winding winding = context->params.settings.winding;
    const bool is_flipped = winding != PWK_WINDING_BOTH && (normal.y < 0) != (winding == PWK_WINDING_CW);
    const double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    return (pwk_finding){.cause = is_flipped ? PWK_CAUSE_FACES_DOWN : PWK_CAUSE_SLOPE,
                         .at = at,
                         .measured = angle_with_cosine(fabs(normal.y) / length)};
}
