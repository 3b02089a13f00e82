/* Finding polygons by place. */
#ifndef POLYWALK_QUERY_BUCKETS_H
#define POLYWALK_QUERY_BUCKETS_H

#include "query/src/mesh.h"

/* Both ends are included. */
typedef struct pwk_bucket_range {
    int32_t first_x, first_z, last_x, last_z;
} pwk_bucket_range;

pwk_status pwk_fill_buckets(pwk_mesh *mesh, pwk_mesh_tile *tile);

static inline int32_t pwk_bucket_at(const pwk_mesh_tile *tile, double cells_from_corner)
{
    return (int32_t)pwk_clamp_real(cells_from_corner * tile->buckets_per_cell, 0, tile->buckets_across - 1);
}

static inline pwk_bucket_range pwk_buckets_within(const pwk_mesh_tile *tile, pwk_point min, pwk_point max)
{
    return (pwk_bucket_range){
        pwk_bucket_at(tile, min.x - tile->corner.x), pwk_bucket_at(tile, min.z - tile->corner.z),
        pwk_bucket_at(tile, max.x - tile->corner.x), pwk_bucket_at(tile, max.z - tile->corner.z)};
}

#endif
