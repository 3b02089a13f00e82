/* Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision
 * avoidance", 2011): each thing to avoid forbids a half-plane of velocities. */
#ifndef POLYWALK_CROWD_ORCA_H
#define POLYWALK_CROWD_ORCA_H

#include "crowd/src/flat.h"

#define PWK_MAX_LIMITS 96u

/* Allows the velocities whose part along `normal`, of length 1, is at least `least`. */
typedef struct pwk_limit {
    pwk_flat normal;
    float least;
} pwk_limit;

typedef struct pwk_limits {
    pwk_limit items[PWK_MAX_LIMITS];
    uint32_t count;
    uint32_t firm_count; /* So many at the front never give, unless they contradict each other. */
} pwk_limits;

/* Another agent, as one sees it. */
typedef struct pwk_encounter {
    pwk_flat offset;  /* To the other; not zero. */
    pwk_flat closing; /* One's own velocity less the other's. */
    float radius;     /* Both together. */
    float share;      /* Of any avoiding, that one does oneself. */
    float allowance;  /* Of any room to spare, that one may use. */
} pwk_encounter;

/* Section 4.2. The velocities that collide within the horizon form a cone with a round tip, and the limit
 * is its tangent at the point nearest to the present one. */
static inline pwk_limit pwk_limit_for(pwk_encounter other, pwk_flat velocity, float per_horizon,
                                      float per_parting)
{
    const float distance_squared = flat_dot(other.offset, other.offset);
    const float clear_squared = distance_squared - other.radius * other.radius;
    const pwk_flat from_tip = flat_along(other.closing, other.offset, -per_horizon);
    const float toward = flat_dot(from_tip, other.offset);
    const float tip_squared = flat_dot(from_tip, from_tip);
    pwk_flat normal;
    float shortfall;
    if (clear_squared <= 0) {
        const float distance = sqrtf(distance_squared);
        normal = flat_times(other.offset, -1 / distance);
        shortfall = (other.radius - distance) * per_parting - flat_dot(normal, other.closing);
    } else if ((toward < 0) & (toward * toward > other.radius * other.radius * tip_squared)) {
        const float length = sqrtf(tip_squared);
        normal = flat_times(from_tip, 1 / length);
        shortfall = other.radius * per_horizon - length;
    } else {
        /* Head on, both go to their right. */
        const float leg =
            flat_cross(other.offset, from_tip) > 0 ? sqrtf(clear_squared) : -sqrtf(clear_squared);
        normal = flat_times(flat_along(flat_times(flat_left(other.offset), leg), other.offset, -other.radius),
                            1 / distance_squared);
        shortfall = -flat_dot(normal, other.closing);
    }
    return (pwk_limit){normal, flat_dot(normal, velocity) +
                                   (shortfall > 0 ? other.share : other.allowance) * shortfall};
}

static inline void pwk_add_limit(pwk_limits *limits, pwk_limit limit)
{
    if (limits->count < PWK_MAX_LIMITS) {
        limits->items[limits->count++] = limit;
    }
}

/* The allowed velocity nearest to the wish. If there is none, the one whose worst breach is least. */
pwk_flat pwk_choose_velocity(const pwk_limits *limits, pwk_flat wish, float max_speed);

#endif
