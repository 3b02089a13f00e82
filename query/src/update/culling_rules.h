/* The tests that decide whether an island is shown, as a bake applies them. An island that continues into a
 * tile that is not loaded cannot be judged, so its file's mask decides. */
#ifndef POLYWALK_QUERY_UPDATE_CULLING_RULES_H
#define POLYWALK_QUERY_UPDATE_CULLING_RULES_H

#include "query/src/mesh/mesh.h"

/* Whether it has at least `min_island_area`, and lies inside no solid. */
bool pwk_is_usable_island(const pwk_mesh *mesh, const pwk_island *island);

/* Whether it is usable, or is incomplete and so might be. */
bool pwk_may_be_usable(const pwk_mesh *mesh, uint32_t polygon);

/* Whether it is incomplete and its files show it, so that it counts as usable and seeded. */
bool pwk_is_presumed_shown(const pwk_island *island);

bool pwk_is_hidden_in_file(const pwk_mesh *mesh, uint32_t polygon);

/* Snaps a seed or a link end as a bake does: to any island that may be usable, hidden or not. */
pwk_mesh_position pwk_snap_like_bake(const pwk_mesh *mesh, pwk_vec3 point);

#endif
