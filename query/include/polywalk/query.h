/* Paths and spatial questions on a mesh. All points are in mesh space. */
#ifndef POLYWALK_QUERY_H
#define POLYWALK_QUERY_H

#include <polywalk/mesh.h>

/* The working memory of one thread's queries. The mesh must outlive it. */
typedef struct pwk_query pwk_query;

/* `allocator` may be NULL. */
PWK_API pwk_status pwk_query_create(const pwk_mesh *mesh, const pwk_allocator *allocator, pwk_query **query,
                                    pwk_error *error);
PWK_API void pwk_query_destroy(pwk_query *query);

/* Both modes search with A* and straighten with a funnel, so a path may be longer than the shortest. */
typedef enum pwk_path_mode {
    PWK_PATH_SHORTEST,
    PWK_PATH_FAST
} pwk_path_mode;

/* Start from pwk_query_options_default(). Wherever these are asked for, NULL means the defaults. */
typedef struct pwk_query_options {
    float snap_sideways; /* World units in plan within which a point snaps to the mesh. [2] */
    float snap_vertical; /* World units up or down, likewise. [4] */
    pwk_path_mode mode;  /* [PWK_PATH_SHORTEST] */
} pwk_query_options;

PWK_API pwk_query_options pwk_query_options_default(void);

/* A point on the mesh, and the polygon that holds it. */
typedef struct pwk_location {
    pwk_vec3 point;
    pwk_polygon_id polygon;
} pwk_location;

/* Snaps to the mesh, or returns PWK_OFF_MESH. A point just above or below a polygon, by up to half the
 * agent's height, lands straight on it. */
PWK_API pwk_status pwk_find_nearest(pwk_query *query, pwk_vec3 point, const pwk_query_options *options,
                                    pwk_location *nearest);

/* The height of a polygon's ground at the point's place in plan; PWK_OFF_MESH if that is outside it. */
PWK_API pwk_status pwk_find_height(pwk_query *query, pwk_polygon_id polygon, pwk_vec3 point, float *height);

/* The arrays belong to the query, and last until its next search. */
typedef struct pwk_path {
    const pwk_vec3 *points; /* The start, each bend, and the end. */
    uint32_t point_count;
    const pwk_polygon_id *polygons; /* The corridor that the path runs through. */
    uint32_t polygon_count;
    float length; /* World units, along the straight lines between the points. */
} pwk_path;

/* Snaps both ends, searches and straightens. Returns PWK_OK; PWK_PARTIAL if the goal is off the mesh or
 * cut off, with a path to the nearest point that can be reached; or PWK_OFF_MESH if the start is. */
PWK_API pwk_status pwk_find_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                                 const pwk_query_options *options, pwk_path *path);

/* The first half of pwk_find_path: fills in the polygons alone, by A*. Returns PWK_PARTIAL if the goal is
 * cut off, with a corridor to the nearest polygon that can be reached. */
PWK_API pwk_status pwk_find_corridor(pwk_query *query, pwk_location start, pwk_location goal, pwk_path *path);

/* The second half: the shortest line through a corridor of neighbouring polygons, which may be the one
 * that pwk_find_corridor just gave. The ends move to the nearest points of its first and last polygon. */
PWK_API pwk_status pwk_straighten_corridor(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                                           const pwk_polygon_id *polygons, uint32_t polygon_count,
                                           pwk_path *path);

typedef struct pwk_ray_hit {
    bool blocked;     /* Whether a wall came before the target. */
    float fraction;   /* How much of the way was walked, 0 to 1. */
    pwk_location end; /* On the ground, on whichever floor the walk led to. */
    pwk_vec3 normal;  /* Of the wall: level, of length 1, towards the mesh. Zero if not blocked. */
} pwk_ray_hit;

/* Walks the mesh in a straight line in plan, from `start` towards `target`, whose height is ignored. */
PWK_API pwk_status pwk_raycast(pwk_query *query, pwk_location start, pwk_vec3 target, pwk_ray_hit *hit);

#endif
