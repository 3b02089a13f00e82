/* The live mesh: the tiles' polygons, joined into one web of half-edges.
 *
 * In here, x and z count cells from the origin. That keeps the vertices of a baked mesh whole numbers, so
 * tests among them are exact. Heights stay in world units. */
#ifndef POLYWALK_QUERY_MESH_H
#define POLYWALK_QUERY_MESH_H

#include "common/src/tile.h"

#include <polywalk/mesh.h>

/* A stretch of a polygon's outline that is all wall or all one portal. An edge on a tile's border may be
 * several sides. */
typedef struct pwk_mesh_side {
    pwk_vec3 start;
    uint32_t next;      /* Counter-clockwise round the polygon. */
    uint32_t neighbour; /* PWK_NONE for a wall. */
    uint32_t twin;      /* The neighbour's side that runs the other way. */
} pwk_mesh_side;

typedef struct pwk_mesh_polygon {
    uint32_t first_side, end_side; /* None for a hidden polygon. */
    uint32_t tile;
    uint32_t island; /* PWK_NONE for a hidden polygon. */
    pwk_bounds bounds;
    pwk_area area;
} pwk_mesh_polygon;

typedef struct pwk_mesh_tile {
    pwk_tile bytes;
    pwk_point corner;
    pwk_bounds bounds;
    uint32_t first_polygon;

    /* A square grid over the tile, which lists the polygons whose bounds touch each bucket. */
    int32_t buckets_across;
    double buckets_per_cell;
    uint32_t *first_entries; /* For each bucket, and the count after the last. */
    uint32_t *entries;
} pwk_mesh_tile;

struct pwk_mesh {
    pwk_arena *arena;
    pwk_mesh_info info;
    double cell_size;
    pwk_mesh_tile *tiles;
    pwk_table tile_by_place;
    pwk_mesh_polygon *polygons;
    PWK_ARRAY(pwk_mesh_side) sides;
    char area_names[PWK_AREA_COUNT][PWK_AREA_NAME_SIZE];
};

/* A place on the mesh. */
typedef struct pwk_spot {
    pwk_point at;
    double y;
    uint32_t polygon;
} pwk_spot;

static inline pwk_point pwk_to_cells(const pwk_mesh *mesh, pwk_vec3 point)
{
    return (pwk_point){(double)point.x / mesh->cell_size, (double)point.z / mesh->cell_size};
}

static inline pwk_vec3 pwk_to_world(const pwk_mesh *mesh, pwk_point at, double y)
{
    return (pwk_vec3){(float)(at.x * mesh->cell_size), (float)y, (float)(at.z * mesh->cell_size)};
}

/* Cells by which a point near this one may have moved on its way through the caller's floats. */
static inline double pwk_tolerance_at(pwk_point at)
{
    return 1e-4 + (fabs(at.x) + fabs(at.z)) / (1 << 22);
}

static inline pwk_point pwk_side_from(const pwk_mesh *mesh, uint32_t side)
{
    return pwk_plan_of(mesh->sides.items[side].start);
}

static inline pwk_point pwk_side_to(const pwk_mesh *mesh, uint32_t side)
{
    return pwk_side_from(mesh, mesh->sides.items[side].next);
}

static inline pwk_vec3 pwk_side_start_in_world(const pwk_mesh *mesh, uint32_t side)
{
    return pwk_to_world(mesh, pwk_side_from(mesh, side), (double)mesh->sides.items[side].start.y);
}

static inline pwk_face pwk_mesh_face(const pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_tile *tile = &mesh->tiles[mesh->polygons[polygon].tile];
    return pwk_tile_face(&tile->bytes, polygon - tile->first_polygon);
}

static inline pwk_polygon_id pwk_id_of(uint32_t polygon)
{
    return (pwk_polygon_id){(uint64_t)polygon + 1};
}

static inline pwk_status pwk_polygon_of(const pwk_mesh *mesh, pwk_polygon_id id, uint32_t *polygon)
{
    *polygon = (uint32_t)(id.value - 1);
    const bool exists =
        id.value - 1 < mesh->info.stored_polygon_count && mesh->polygons[*polygon].island != PWK_NONE;
    return exists ? PWK_OK : PWK_ERROR_STALE_ID;
}

/* The polygon's nearest point in plan, which is `point` itself if that is inside. */
pwk_point pwk_nearest_in_polygon(const pwk_mesh *mesh, uint32_t polygon, pwk_point point);

double pwk_ground_height(const pwk_mesh *mesh, uint32_t polygon, pwk_point point);

/* The polygon's nearest point in plan, on the ground. */
static inline pwk_spot pwk_spot_in(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    const pwk_point at = pwk_nearest_in_polygon(mesh, polygon, point);
    return (pwk_spot){at, pwk_ground_height(mesh, polygon, at), polygon};
}

#endif
