/* The preferred velocity, and what an agent's turn rate and acceleration make of it. */
#include "crowd/src/avoidance/wide.h"

#define HALF_TURN 3.14159265f

/* As fast as it can while still able to stop where its way ends. */
void PWK_KERNEL(pwk_prefer_velocity)(pwk_batch *batch)
{
    for (uint32_t first = 0; first < PWK_BATCH_SIZE; first += PWK_LANES) {
        const wide_state own = load_states(batch, batch->entries + first);
        const wide_course course = load_course(batch, first);
        const wide_vec2 offset = wide_minus(course.aim, own.position);
        const pwk_floats distance = wide_length(offset);
        const pwk_floats braking =
            root(times(load_dynamics(batch, first).max_acceleration, plus(distance, course.beyond)));
        const pwk_floats in_one_step =
            times(plus(distance, least_of(course.beyond, own.radius)), all(1 / batch->seconds));
        const pwk_floats speed = least_of(course.speed, least_of(braking, in_one_step));
        store_velocity(batch, first, wide_along(course.drift, offset, times(speed, per(distance))));
    }
}

/* Turns the facing towards a direction, by at most an angle. Returns the lanes where that is not enough. */
PWK_INLINE pwk_mask turn_towards(wide_vec2 *facing, wide_vec2 direction, pwk_floats angle)
{
    /* The chord of the turn, by its series; a small angle's is the angle itself, and a half turn's is 2. */
    const pwk_floats square = times(angle, angle);
    const pwk_floats chord = times(angle, minus(all(1), times(times(square, all(1.0f / 24)),
                                                              minus(all(1), times(square, all(1.0f / 80))))));
    const pwk_floats half_square = times(times(chord, chord), all(0.5f));
    const wide_vec2 change = wide_minus(direction, *facing);
    const pwk_mask falls_short = exceeds(wide_dot(change, change), times(chord, chord));
    if (!any(falls_short)) {
        *facing = direction;
        return falls_short;
    }
    const pwk_floats sine = root(most_of(times(half_square, minus(all(2), half_square)), all(0)));
    const wide_vec2 turned =
        wide_along(wide_times(*facing, minus(all(1), half_square)), wide_left(*facing),
                   choose(exceeds(wide_cross(*facing, direction), all(0)), sine, negated(sine)));
    *facing = wide_choose(falls_short, wide_times(turned, per(wide_length(turned))), direction);
    return falls_short;
}

/* An agent goes only as fast as it faces its way, and no faster than lets its turning circle reach its aim.
 */
void PWK_KERNEL(pwk_limit_turn)(pwk_batch *batch)
{
    for (uint32_t first = 0; first < PWK_BATCH_SIZE; first += PWK_LANES) {
        const wide_course course = load_course(batch, first);
        const wide_dynamics dynamics = load_dynamics(batch, first);
        const wide_vec2 preferred = load_velocity(batch, first);
        const pwk_floats speed = wide_length(preferred);
        const pwk_mask moves = exceeds(speed, times(dynamics.max_speed, all(1e-3f)));
        const wide_vec2 direction = wide_times(preferred, per(speed));
        wide_vec2 facing = course.facing;
        const pwk_mask is_turning = pwk_mask_unless(
            pwk_mask_and(moves, turn_towards(&facing, direction,
                                             least_of(times(dynamics.turn_rate, all(batch->seconds)),
                                                      all(HALF_TURN)))),
            has_flag(batch, first, PWK_MOTION_DRIVEN));
        facing = wide_choose(moves, facing, course.facing);
        pwk_floats_store(batch->facing_x + first, facing.x);
        pwk_floats_store(batch->facing_z + first, facing.z);
        if (any(is_turning)) {
            const wide_vec2 to_aim =
                wide_minus(course.aim, load_states(batch, batch->entries + first).position);
            const pwk_floats aside = wide_cross(facing, to_aim);
            const pwk_floats circle =
                times(wide_dot(to_aim, to_aim), per(times(most_of(aside, negated(aside)), all(2))));
            const pwk_floats most =
                choose(exceeds(course.speed, all(0)), times(circle, dynamics.turn_rate), speed);
            const pwk_floats forward = least_of(most_of(wide_dot(facing, preferred), all(0)), most);
            store_velocity(batch, first, wide_choose(is_turning, wide_times(facing, forward), preferred));
        }
    }
}

void PWK_KERNEL(pwk_limit_acceleration)(pwk_batch *batch)
{
    for (uint32_t first = 0; first < PWK_BATCH_SIZE; first += PWK_LANES) {
        const wide_vec2 old = load_states(batch, batch->entries + first).velocity;
        const wide_vec2 wanted = load_velocity(batch, first);
        const pwk_floats most = times(load_dynamics(batch, first).max_acceleration, all(batch->seconds));
        const wide_vec2 reached = wide_plus(old, wide_limited(wide_minus(wanted, old), most));
        store_velocity(batch, first, wide_choose(has_flag(batch, first, PWK_MOTION_DRIVEN), wanted, reached));
    }
}
