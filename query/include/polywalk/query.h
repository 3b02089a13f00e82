/* Paths on a mesh, and the queries they are made of. <polywalk/spatial.h> has the other spatial queries.
 *
 * All points are in mesh space; one that is not finite gives PWK_ERROR_POINT. Filters and options may be
 * NULL. Any point that one query returns, every other accepts. */
#ifndef POLYWALK_QUERY_H
#define POLYWALK_QUERY_H

#include <polywalk/mesh.h>
#include <polywalk/planner.h>

/* The working memory of one thread's queries. It allocates nothing once it has grown to fit them, and stays
 * usable after any failure. The mesh must outlive it. */
typedef struct pwk_query pwk_query;

/* `allocator` may be NULL. */
PWK_API pwk_status pwk_query_create(const pwk_mesh *mesh, const pwk_allocator *allocator, pwk_query **query,
                                    pwk_error *error);
PWK_API void pwk_query_destroy(pwk_query *query);

/* The query as a planner, valid while it lives. A search or pwk_is_reachable on the query gives up the one
 * that the planner has begun. */
PWK_API pwk_planner pwk_query_planner(pwk_query *query);

/* Snaps to the mesh, or returns PWK_OFF_MESH. A point just above or below a polygon, by up to half the
 * agent's height, lands straight on it. */
PWK_API pwk_status pwk_find_nearest(pwk_query *query, pwk_vec3 point, const pwk_query_options *options,
                                    pwk_location *nearest);

/* The height of a polygon's ground at the point's place in plan; PWK_OFF_MESH if that is outside it. */
PWK_API pwk_status pwk_find_height(pwk_query *query, pwk_polygon_id polygon, pwk_vec3 point, float *height);

/* Snaps both ends and finds a path, which lasts until the query's next one. Returns PWK_OK; PWK_PARTIAL if
 * the goal is off the mesh or cut off, with a path that ends just inside the nearest point that can be
 * reached; or PWK_OFF_MESH if the start is. */
PWK_API pwk_status pwk_find_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                                 const pwk_query_options *options, pwk_path *path);

/* The same between two locations, which need no snapping. The start's own polygon is always allowed. */
PWK_API pwk_status pwk_find_path_between(pwk_query *query, pwk_location start, pwk_location goal,
                                         const pwk_query_options *options, pwk_path *path);

/* The shortest line through given polygons, such as a path's own, each joined to the next by a portal or
 * else a link. The ends move to the nearest points of the first and the last. */
PWK_API pwk_status pwk_straighten_path(pwk_query *query, pwk_vec3 start, pwk_vec3 goal,
                                       const pwk_polygon_id *polygons, uint32_t polygon_count,
                                       const pwk_query_options *options, pwk_path *path);

/* Whether there is a path. Unless a filter or a one-way link is in play, this takes no search. */
PWK_API pwk_status pwk_is_reachable(pwk_query *query, pwk_location start, pwk_location goal,
                                    const pwk_filter *filter, bool *reachable);

/* Walks the mesh in a straight line in plan, from `start` towards `target`, whose height is ignored. */
PWK_API pwk_status pwk_raycast(pwk_query *query, pwk_location start, pwk_vec3 target,
                               const pwk_filter *filter, pwk_ray_hit *hit);

#endif
