/* A path that stays good while both of its ends move, without a new search. The rules of
 * <polywalk/query.h> hold here too, and every query given must be of the corridor's mesh. */
#ifndef POLYWALK_CORRIDOR_H
#define POLYWALK_CORRIDOR_H

#include <polywalk/query.h>

typedef struct pwk_corridor pwk_corridor;

/* It is empty until it is given a path. `allocator` may be NULL. The mesh must outlive it. */
PWK_API pwk_status pwk_corridor_create(const pwk_mesh *mesh, const pwk_allocator *allocator,
                                       pwk_corridor **corridor, pwk_error *error);
PWK_API void pwk_corridor_destroy(pwk_corridor *corridor);

/* Copies a whole path that was found on the mesh. If that fails, the corridor is left empty. */
PWK_API pwk_status pwk_corridor_set_path(pwk_corridor *corridor, const pwk_path *path);

/* Move one end along the surface towards a nearby point, and stretch or shorten the corridor to match.
 * `reached` may be NULL. */
PWK_API pwk_status pwk_corridor_move_start(pwk_corridor *corridor, pwk_query *query, pwk_vec3 towards,
                                           const pwk_filter *filter, pwk_location *reached);
PWK_API pwk_status pwk_corridor_move_goal(pwk_corridor *corridor, pwk_query *query, pwk_vec3 towards,
                                          const pwk_filter *filter, pwk_location *reached);

/* Puts the start at the far end of the next link; PWK_ERROR_ARGUMENT if there is none. */
PWK_API pwk_status pwk_corridor_cross_link(pwk_corridor *corridor, pwk_location *reached);

/* The way from the start through the next `bend_count` bends, which lasts until the query's next path. Link
 * ends and the goal count as bends. Ask for 1 or more; UINT32_MAX gives the whole way. Bends that the moves
 * have made needless are cut from the corridor. */
PWK_API pwk_status pwk_corridor_get_path(pwk_corridor *corridor, pwk_query *query, uint32_t bend_count,
                                         const pwk_query_options *options, pwk_path *path);

/* Whether it needs a new path: it is empty, the filter forbids a polygon ahead, a link ahead is off or gone,
 * or a swap has changed a polygon of it or the one beside that. The calls above give PWK_ERROR_STALE_ID if it
 * is empty, a link is gone or such a swap has come. */
PWK_API bool pwk_corridor_is_stale(const pwk_corridor *corridor, const pwk_filter *filter);

#endif
