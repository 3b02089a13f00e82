/* Linear programming in the plane, one limit at a time (Seidel, "Small-dimensional linear programming and
 * convex hulls made easy", 1991): a best point that breaks the next limit moves onto its line. */
#include "crowd/src/orca.h"

/* The sine below which two limits count as parallel. */
#define PARALLEL 1e-5f

/* A wish that is far beyond the top speed asks for the farthest point in its direction. */
#define FAR 1e4f

static inline float breach(pwk_limit limit, pwk_flat velocity)
{
    return limit.least - flat_dot(limit.normal, velocity);
}

/* The point nearest to the wish on one limit's line, within the limits before it and the top speed. */
static inline bool solve_on_line(const pwk_limit *limits, uint32_t index, pwk_flat wish, float max_speed,
                                 pwk_flat *best)
{
    const pwk_flat base = flat_times(limits[index].normal, limits[index].least);
    const pwk_flat along = flat_left(limits[index].normal);
    const float room_squared = max_speed * max_speed - limits[index].least * limits[index].least;
    if (room_squared < 0) {
        return false;
    }
    float high = sqrtf(room_squared);
    float low = -high;
    for (uint32_t i = 0; i < index; i++) {
        const float gain = flat_dot(limits[i].normal, along);
        const float lack = breach(limits[i], base);
        if (fabsf(gain) <= PARALLEL) {
            high = lack > PARALLEL ? -INFINITY : high;
            continue;
        }
        const float bound = lack / gain;
        low = gain > 0 && bound > low ? bound : low;
        high = gain < 0 && bound < high ? bound : high;
    }
    if (low <= high) {
        *best = flat_along(base, along, flat_clamp(flat_dot(wish, along), low, high));
    }
    return low <= high;
}

/* Returns how many limits, from the first, could be kept. */
static inline uint32_t solve(const pwk_limit *limits, uint32_t count, pwk_flat wish, float max_speed,
                             pwk_flat *best)
{
    *best = flat_limited(wish, max_speed);
    for (uint32_t i = 0; i < count; i++) {
        if (breach(limits[i], *best) > 0 && !solve_on_line(limits, i, wish, max_speed, best)) {
            return i;
        }
    }
    return count;
}

/* Section 5.3. Goes as far as possible towards keeping one limit, while breaking no earlier one by more. */
static pwk_flat ease(const pwk_limits *limits, uint32_t firm_count, uint32_t index, float max_speed,
                     pwk_flat best)
{
    const pwk_limit worst = limits->items[index];
    pwk_limit bisectors[PWK_MAX_LIMITS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < index; i++) {
        const pwk_flat normal = flat_minus(limits->items[i].normal, worst.normal);
        const float length = flat_length(normal);
        if (i < firm_count) {
            bisectors[count++] = limits->items[i];
        } else if (length > PARALLEL) {
            bisectors[count++] =
                (pwk_limit){flat_times(normal, 1 / length), (limits->items[i].least - worst.least) / length};
        }
    }
    pwk_flat eased;
    return solve(bisectors, count, flat_times(worst.normal, FAR * max_speed), max_speed, &eased) == count
               ? eased
               : best;
}

pwk_flat pwk_choose_velocity(const pwk_limits *limits, pwk_flat wish, float max_speed)
{
    pwk_flat best;
    const uint32_t kept = solve(limits->items, limits->count, wish, max_speed, &best);
    float worst = 0;
    for (uint32_t i = kept; i < limits->count; i++) {
        if (breach(limits->items[i], best) > worst) {
            best = ease(limits, PWK_MIN(limits->firm_count, kept), i, max_speed, best);
            worst = breach(limits->items[i], best);
        }
    }
    return best;
}
