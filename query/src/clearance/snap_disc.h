/* Snapping a point to where a disc fits. */
#ifndef POLYWALK_QUERY_CLEARANCE_SNAP_DISC_H
#define POLYWALK_QUERY_CLEARANCE_SNAP_DISC_H

#include "query/src/clearance/components.h"
#include "query/src/mesh/snap.h"

/* Takes `position`, to which the point snapped by the same rules, on to ground where the disc of their filter
 * fits. That is on its own side of the walls if there is room nearby. Its polygon is PWK_NONE if nothing is
 * in reach. */
pwk_status pwk_snap_disc(pwk_disc_memory *memory, pwk_vec3 point, const pwk_snap_rules *rules,
                         pwk_mesh_position *position);

/* The nearest such ground on any side. */
pwk_status pwk_snap_disc_exactly(pwk_disc_memory *memory, pwk_vec3 point, const pwk_snap_rules *rules,
                                 pwk_mesh_position *position);

/* The nearest that the latest flood reached. */
pwk_status pwk_snap_disc_to_flood(pwk_disc_memory *memory, pwk_vec3 point, pwk_mesh_position *position);

#endif
