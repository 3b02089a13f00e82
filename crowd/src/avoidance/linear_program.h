/* Linear programming in the plane, one half-plane at a time (Seidel, "Small-dimensional linear programming
 * and convex hulls made easy", 1991): a best point that breaks the next one moves onto its line. */
#ifndef POLYWALK_CROWD_LINEAR_PROGRAM_H
#define POLYWALK_CROWD_LINEAR_PROGRAM_H

#include "crowd/src/avoidance/wide.h"

enum {
    PWK_MAX_HALF_PLANES = PWK_MAX_BARRIERS + PWK_MAX_NEIGHBOURS
};

/* Allows the velocities whose part along `normal`, of length 1, is at least `least`. */
typedef struct wide_half_plane {
    wide_vec2 normal;
    pwk_floats least;
} wide_half_plane;

typedef struct wide_program {
    wide_half_plane planes[PWK_MAX_HALF_PLANES];
    uint32_t count;
    uint32_t hard_count; /* So many at the front never give, unless they contradict each other. */
} wide_program;

/* Lanes outside the mask get one that allows everything. */
PWK_INLINE void add_half_plane(wide_program *program, pwk_mask mask, wide_half_plane plane)
{
    program->planes[program->count++] = (wide_half_plane){
        wide_choose(mask, plane.normal, (wide_vec2){all(0), all(0)}), choose(mask, plane.least, all(-1e15f))};
}

/* Begins with the walls and obstacles, which are not to be reached within a horizon. */
PWK_INLINE void begin_program(wide_program *program, const pwk_batch *batch, uint32_t first,
                              pwk_floats horizon)
{
    program->count = 0;
    for (const pwk_barrier_row *row = batch->barriers; row < batch->barriers + batch->barrier_rows; row++) {
        const wide_vec2 normal = {pwk_floats_load(row->normal_x + first),
                                  pwk_floats_load(row->normal_z + first)};
        const pwk_floats least =
            minus(pwk_floats_load(row->speed + first), over(pwk_floats_load(row->gap + first), horizon));
        add_half_plane(program, exceeds(wide_dot(normal, normal), all(0)), (wide_half_plane){normal, least});
    }
    program->hard_count = program->count;
}

/* Moves the preferred velocity to the nearest that is allowed. If there is none, to the one whose worst
 * breach is least. */
void PWK_KERNEL(pwk_solve_program)(const wide_program *program, const pwk_floats *max_speed,
                                   wide_vec2 *velocity);

#endif
