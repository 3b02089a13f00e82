/* The walls as the centre of a disc meets them. */
#ifndef POLYWALK_QUERY_SPATIAL_OFFSET_WALLS_H
#define POLYWALK_QUERY_SPATIAL_OFFSET_WALLS_H

#include "query/src/spatial/walk.h"

/* The query must have walked the circle of `radius` plus the clearance. This fills in its `walls` within
 * `radius`, and lists them in its `keys`, as their distance and index. */
pwk_status pwk_offset_walls(pwk_query *query, const pwk_mesh_filter *filter, pwk_point centre, double radius);

#endif
