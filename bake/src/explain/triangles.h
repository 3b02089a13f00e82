/* Questions about the level's own triangles. */
#ifndef POLYWALK_BAKE_EXPLAIN_TRIANGLES_H
#define POLYWALK_BAKE_EXPLAIN_TRIANGLES_H

#include "bake/src/explain/inquiry.h"

static inline pwk_vec3 pwk_corner_of(const pwk_level *level, uint32_t triangle, uint32_t corner)
{
    return level->vertices[level->indices[3 * (size_t)triangle + corner]];
}

/* False if the triangle is not over or under the point. */
bool pwk_height_at(const pwk_level *level, uint32_t triangle, pwk_point point, double *height);

/* The triangle that a point means, and the spot on it; PWK_NONE if there is none. */
uint32_t pwk_find_surface(const pwk_plan *context, pwk_vec3 point, pwk_vec3 *surface);

/* A triangle's slope, and why it is no ground if it is none. */
pwk_finding pwk_judge_triangle(const pwk_plan *context, uint32_t triangle, pwk_vec3 at);

#endif
