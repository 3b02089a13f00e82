/* Vectors in plan, in floats. */
#ifndef POLYWALK_CROWD_FLAT_H
#define POLYWALK_CROWD_FLAT_H

#include "common/src/maths.h"

typedef struct pwk_flat {
    float x, z;
} pwk_flat;

static inline pwk_flat flat_of(pwk_vec3 point)
{
    return (pwk_flat){point.x, point.z};
}

static inline pwk_vec3 flat_at_height(pwk_flat point, float y)
{
    return (pwk_vec3){point.x, y, point.z};
}

static inline pwk_flat flat_plus(pwk_flat a, pwk_flat b)
{
    return (pwk_flat){a.x + b.x, a.z + b.z};
}

static inline pwk_flat flat_minus(pwk_flat a, pwk_flat b)
{
    return (pwk_flat){a.x - b.x, a.z - b.z};
}

static inline pwk_flat flat_times(pwk_flat a, float factor)
{
    return (pwk_flat){a.x * factor, a.z * factor};
}

/* `start` plus so many times `direction`. */
static inline pwk_flat flat_along(pwk_flat start, pwk_flat direction, float factor)
{
    return flat_plus(start, flat_times(direction, factor));
}

static inline float flat_dot(pwk_flat a, pwk_flat b)
{
    return a.x * b.x + a.z * b.z;
}

/* A quarter turn to the left, seen from above. */
static inline pwk_flat flat_left(pwk_flat a)
{
    return (pwk_flat){a.z, -a.x};
}

/* Positive if b lies to the left of a. */
static inline float flat_cross(pwk_flat a, pwk_flat b)
{
    return flat_dot(flat_left(a), b);
}

static inline float flat_length(pwk_flat a)
{
    return sqrtf(flat_dot(a, a));
}

static inline float flat_distance(pwk_flat a, pwk_flat b)
{
    return flat_length(flat_minus(a, b));
}

/* Zero stays zero. */
static inline pwk_flat flat_unit(pwk_flat a)
{
    const float length = flat_length(a);
    return length > 1e-12f ? flat_times(a, 1 / length) : (pwk_flat){0, 0};
}

static inline pwk_flat flat_limited(pwk_flat a, float most)
{
    const float length_squared = flat_dot(a, a);
    return length_squared > most * most ? flat_times(a, most / sqrtf(length_squared)) : a;
}

static inline float flat_clamp(float value, float low, float high)
{
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline pwk_flat flat_nearest_on(pwk_flat point, pwk_flat a, pwk_flat b)
{
    const pwk_flat edge = flat_minus(b, a);
    return flat_along(
        a, edge, flat_clamp(flat_dot(flat_minus(point, a), edge) / (flat_dot(edge, edge) + 1e-20f), 0, 1));
}

#endif
