/* Douglas and Peucker, "Algorithms for the reduction of the number of points required to represent a
 * digitized line or its caricature", 1973. Each side has a tolerance of its own. */
#include "bake/src/contours/douglas_peucker.h"

/* The corner that lies farthest from a shortcut. */
typedef struct farthest {
    uint32_t corner;
    double excess; /* Up to 1 is within the tolerance. */
} farthest;

/* `weights` are the inverse squares of the two tolerances. */
static inline farthest find_farthest(const pwk_polyline_corner *corners, uint32_t first, uint32_t last,
                                     const double weights[2])
{
    const pwk_point from = corners[first].at;
    const pwk_point along = pwk_point_minus(corners[last].at, from);
    const double length_squared = pwk_dot(along, along);
    farthest found = {first, 0};
    for (uint32_t i = first + 1; i < last; i++) {
        const pwk_point offset = pwk_point_minus(corners[i].at, from);
        const double ahead = pwk_dot(along, offset);
        const double aside = pwk_cross(along, offset);
        const double beyond = ahead - pwk_clamp_real(ahead, 0, length_squared);
        const double excess = length_squared > 0 ? (aside * aside + beyond * beyond) * weights[aside > 0]
                                                 : pwk_dot(offset, offset);
        found = excess > found.excess ? (farthest){i, excess} : found;
    }
    found.excess = length_squared > 0 ? found.excess / length_squared : found.corner > first ? HUGE_VAL : 0;
    return found;
}

/* Returns how many corners are kept, and lists them in `ends`. Its far end serves as the stack. */
static uint32_t split(const pwk_polyline *line, const double weights[2], uint32_t *ends)
{
    uint32_t kept = 0;
    uint32_t top = line->count - 1;
    ends[top] = line->count - 1;
    ends[kept++] = 0;
    while (top < line->count) {
        const farthest found = find_farthest(line->corners, ends[kept - 1], ends[top], weights);
        if (found.excess > 1) {
            ends[--top] = found.corner;
        } else {
            line->corners[ends[kept - 1]].error = (float)found.excess;
            ends[kept++] = ends[top++];
        }
    }
    return kept;
}

/* An early split is often not needed once the later ones are made. */
static uint32_t prune(const pwk_polyline *line, const double weights[2], uint32_t *ends, uint32_t count)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i + 1 < count; i++) {
        const uint32_t without[3] = {ends[kept - 1], ends[i], ends[i + 1]};
        const pwk_polyline_corner three[3] = {line->corners[without[0]], line->corners[without[1]],
                                              line->corners[without[2]]};
        const double excess = find_farthest(three, 0, 2, weights).excess > 1
                                  ? HUGE_VAL
                                  : find_farthest(line->corners, without[0], without[2], weights).excess;
        if (excess > 1) {
            ends[kept++] = ends[i];
        } else {
            line->corners[without[0]].error = (float)excess;
        }
    }
    ends[kept] = ends[count - 1];
    return kept + 1;
}

void pwk_douglas_peucker(pwk_polyline *line, pwk_tolerance tolerance)
{
    uint32_t *ends = line->indices;
    const double weights[2] = {1 / (tolerance.inward * tolerance.inward),
                               1 / (tolerance.outward * tolerance.outward)};
    const float widest = (float)PWK_MAX(tolerance.inward, tolerance.outward);
    line->count = prune(line, weights, ends, split(line, weights, ends));
    for (uint32_t i = 0; i < line->count; i++) {
        line->corners[i] = line->corners[ends[i]];
        line->corners[i].error = sqrtf(line->corners[i].error) * widest;
    }
}
