/* The walls as the centre of a disc meets them. */
#ifndef POLYWALK_QUERY_SPATIAL_OFFSET_WALLS_H
#define POLYWALK_QUERY_SPATIAL_OFFSET_WALLS_H

#include "query/src/query.h"

/* The query's `keys` must list the mesh's walls within `radius` plus the clearance. This fills in its `walls`
 * within `radius`, and lists those in the `keys` instead. */
pwk_status pwk_offset_walls(pwk_query *query, const pwk_mesh_filter *filter, pwk_point centre, double radius);

#endif
