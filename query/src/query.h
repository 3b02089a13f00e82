/* The working memory of queries, and the parts they are made of. */
#ifndef POLYWALK_QUERY_QUERY_H
#define POLYWALK_QUERY_QUERY_H

#include "query/src/guide.h"
#include "query/src/snap.h"

#include <polywalk/spatial.h>

/* A point at which a path turns, or has to stop for another reason. */
typedef struct pwk_bend {
    pwk_spot spot;
    uint32_t crossed; /* How many of the route's crossings lie before the way on from here. */
    pwk_waypoint_kind kind;
} pwk_bend;

typedef PWK_ARRAY(pwk_bend) pwk_bends;

typedef enum pwk_phase {
    PWK_IDLE,
    PWK_LOOKING, /* Whether the end is in plain view. */
    PWK_GUIDED,  /* Searching through the hierarchy. */
    PWK_SEARCHING,
    PWK_FLOODING /* The goal is cut off, and what can be reached is being marked. */
} pwk_phase;

/* A path that is being found, perhaps in slices. */
typedef struct pwk_path_task {
    pwk_phase phase;
    uint64_t revision;
    pwk_query_options options;
    pwk_access access;
    pwk_spot start, end;
    pwk_vec3 goal;
    bool is_partial;
    float fraction;
    pwk_indices flood;
} pwk_path_task;

/* A wall that a ray touched. */
typedef struct pwk_touch {
    double distance;
    uint32_t step, side;
} pwk_touch;

/* A way to a polygon, in the search for those within a cost. */
typedef struct pwk_arrival {
    pwk_point at;
    double cost;
    uint32_t polygon, from;
} pwk_arrival;

struct pwk_query {
    const pwk_mesh *mesh;
    pwk_arena *arena;
    pwk_search search;
    pwk_guide guide;
    pwk_path_task task;

    /* For walks near a point, which leave a search alone. */
    pwk_marks marks;
    pwk_trail trail;
    uint32_t trail_start; /* The polygon of its root. */
    PWK_ARRAY(pwk_touch) touches;
    PWK_ARRAY(pwk_arrival) arrivals;
    pwk_keys keys;
    pwk_crossings walked;

    /* The latest path. */
    pwk_route route;
    pwk_bends bends;
    PWK_ARRAY(pwk_vec3) points;
    PWK_ARRAY(pwk_waypoint) waypoints;
    PWK_ARRAY(pwk_polygon_id) polygons;
};

/* ---- Checking arguments ---- */

/* Gives the defaults for NULL, and checks the rest. */
pwk_status pwk_resolve_options(const pwk_query *query, const pwk_query_options *options,
                               pwk_query_options *resolved, pwk_access *access);

/* Checks a caller's location, and moves it into its polygon. Its height is taken on trust. */
pwk_status pwk_spot_of(const pwk_mesh *mesh, pwk_location location, pwk_spot *spot);

/* Checks all that a query from a location needs. */
pwk_status pwk_stand_at(const pwk_query *query, pwk_location location, const pwk_filter *filter,
                        pwk_spot *spot, pwk_access *access);

static inline pwk_status pwk_check_point(pwk_vec3 point)
{
    return pwk_vec3_is_finite(point) ? PWK_OK : PWK_ERROR_POINT;
}

static inline pwk_status pwk_check_buffer(const void *buffer, uint32_t capacity, uint32_t *count)
{
    if (count) {
        *count = 0;
    }
    return count && (buffer || capacity == 0) ? PWK_OK : PWK_ERROR_ARGUMENT;
}

static inline pwk_status pwk_buffer_status(uint32_t capacity, uint32_t count)
{
    return count > capacity ? PWK_BUFFER_TOO_SMALL : PWK_OK;
}

/* Of length 1, to the left of a direction that is not zero. */
static inline pwk_vec3 pwk_left_normal(pwk_point along)
{
    const double per_length = 1 / sqrt(pwk_dot(along, along));
    return (pwk_vec3){(float)(along.z * per_length), 0, (float)(-along.x * per_length)};
}

/* ---- Walks: the query's trail is their queue, so each polygon is visited once, nearest first ---- */

static inline pwk_status pwk_begin_walk(pwk_query *query, uint32_t polygon)
{
    PWK_TRY(pwk_marks_clear(query->mesh, query->arena, &query->marks));
    pwk_mark(&query->marks, polygon);
    query->trail_start = polygon;
    query->trail.count = 0;
    return PWK_PUSH(query->arena, query->trail, (pwk_trail_step){.parent = PWK_NONE});
}

static inline pwk_status pwk_walk_through(pwk_query *query, uint32_t step, uint32_t side)
{
    const bool is_new = pwk_mark(&query->marks, query->mesh->sides.items[side].neighbour);
    return is_new ? PWK_PUSH(query->arena, query->trail, (pwk_trail_step){{side, 0.5f}, step}) : PWK_OK;
}

static inline uint32_t pwk_step_polygon(const pwk_query *query, uint32_t step)
{
    return step ? query->mesh->sides.items[query->trail.items[step].crossing.via].neighbour
                : query->trail_start;
}

typedef struct pwk_ray_end {
    pwk_point at;
    double fraction;
    uint32_t step; /* In the query's trail. */
    bool is_blocked;
    uint32_t wall; /* The side that blocked it, if one can be named. */
} pwk_ray_end;

/* Leaves the walls it touched in the query. */
pwk_status pwk_cast(pwk_query *query, const pwk_access *access, pwk_spot start, pwk_point target,
                    pwk_ray_end *end);

/* Gives the step of the query's trail at which a straight walk arrives at a spot; PWK_NONE if it is blocked,
 * or ends on another storey. */
pwk_status pwk_walk_straight(pwk_query *query, const pwk_access *access, pwk_spot from, pwk_spot to,
                             uint32_t *last_step);

/* Moves a spot along the surface, and leaves the sides it crossed in the query's `walked`. */
pwk_status pwk_slide(pwk_query *query, const pwk_access *access, pwk_spot *spot, pwk_point target);

/* Walks the ground that is joined to a spot within so many cells of it. */
pwk_status pwk_walk_circle(pwk_query *query, const pwk_access *access, pwk_spot centre, double radius);

/* ---- From a route to a path ---- */

/* Bends that are worked out beyond those wanted, as a pin's place depends on the ones after it. */
#define PWK_PINS_AHEAD 4u

/* Pins and corners can fall on one point, which a path gives only once. */
static inline bool pwk_is_repeat(const pwk_mesh *mesh, const pwk_bend *before, const pwk_bend *bend)
{
    return (bend->kind == PWK_WAYPOINT_BEND || bend->kind == PWK_WAYPOINT_AREA_CHANGE) &&
           pwk_distance_squared(before->spot.at, bend->spot.at) <= mesh->tolerance * mesh->tolerance;
}

/* Fills in the query's bends; it may stop early once there are `most` that are no repeats. It improves the
 * crossings' guesses. */
pwk_status pwk_straighten(pwk_query *query, const pwk_access *access, pwk_route *route, uint32_t most);

/* Where the query's route has a choice of portals between two polygons, takes the one that is shortest. */
pwk_status pwk_choose_portals(pwk_query *query, const pwk_access *access);

/* Moves the bends away from their corners, and the query's route with them. */
pwk_status pwk_pad_corners(pwk_query *query, const pwk_access *access, double padding);

/* Straightens the query's route, and writes it out with up to `most` bends. */
pwk_status pwk_finish_path(pwk_query *query, const pwk_access *access, const pwk_query_options *options,
                           uint32_t most, pwk_path *path);

/* ---- Finding a path in slices ---- */

pwk_status pwk_begin_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal, const pwk_query_options *options);
pwk_status pwk_continue_path(pwk_query *query, uint32_t *budget, pwk_path *path);

#endif
