/* Snapping a point to the nearest polygon that meets some conditions. */
#ifndef POLYWALK_QUERY_MESH_SNAP_H
#define POLYWALK_QUERY_MESH_SNAP_H

#include "query/src/mesh/filter.h"

typedef bool pwk_polygon_test(const void *context, uint32_t polygon);

/* Gives the point of a polygon to snap to instead of the nearest, or false if it has none within `reach`
 * cells. */
typedef bool pwk_snap_refiner(void *refiner, uint32_t polygon, pwk_point target, double reach, pwk_point *at);

typedef struct pwk_snap_rules {
    double sideways, up, down;     /* The reach in world units, which may be infinite. */
    const pwk_mesh_filter *filter; /* This and the next may be NULL. */
    pwk_polygon_test *accepts;
    const void *context;
    bool takes_hidden;
    pwk_snap_refiner *refine; /* May be NULL. */
    void *refiner;
} pwk_snap_rules;

/* The result's polygon is PWK_NONE if nothing is in reach. */
pwk_mesh_position pwk_snap(const pwk_mesh *mesh, pwk_vec3 point, const pwk_snap_rules *rules);

/* Whether the rules would let a point snap to this position, if nothing were nearer. */
bool pwk_obeys_snap_rules(const pwk_mesh *mesh, pwk_vec3 point, const pwk_snap_rules *rules,
                          pwk_mesh_position position);

static inline pwk_snap_rules pwk_snap_rules_from(const pwk_query_options *options,
                                                 const pwk_mesh_filter *filter)
{
    return (pwk_snap_rules){.sideways = (double)options->snap_sideways,
                            .up = (double)options->snap_vertical,
                            .down = (double)options->snap_vertical,
                            .filter = filter};
}

/* Rules without a limit on the reach. */
static inline pwk_snap_rules pwk_snap_anywhere(const pwk_mesh_filter *filter, pwk_polygon_test *accepts,
                                               const void *context)
{
    return (pwk_snap_rules){HUGE_VAL, HUGE_VAL, HUGE_VAL, filter, accepts, context, false, NULL, NULL};
}

#endif
