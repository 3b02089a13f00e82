/* Walking a straight line over the mesh. */
#ifndef POLYWALK_QUERY_SPATIAL_RAYCAST_H
#define POLYWALK_QUERY_SPATIAL_RAYCAST_H

#include "query/src/spatial/walk.h"

typedef struct pwk_ray_end {
    pwk_point at;
    double fraction;
    uint32_t step; /* Of the walk. */
    bool is_blocked;
    uint32_t wall; /* The half-edge that blocked it, or PWK_NONE if that is not known. */
} pwk_ray_end;

/* The ray of a point, whatever the filter's radius. It leaves the walls that it touched in the query's
 * `contacts`. */
pwk_status pwk_cast_point_ray(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position start,
                              pwk_point target, pwk_ray_end *end);

/* The ray of the filter's agent. */
pwk_status pwk_cast_mesh_ray(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position start,
                             pwk_point target, pwk_ray_end *end);

/* Gives the step at which a straight walk arrives at `to`; PWK_NONE if it is blocked, or ends on another
 * storey. */
pwk_status pwk_walk_straight(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position from,
                             pwk_mesh_position to, uint32_t *last_step);

#endif
