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
    float length;            /* In plan. */
    uint32_t next, previous; /* Counter-clockwise round the polygon. */
    uint32_t neighbour;      /* PWK_NONE for a wall. */
    uint32_t twin;           /* The neighbour's side that runs the other way. */
    uint32_t vertex;         /* Shared by the sides that start here and are joined round it. */
    uint32_t next_portal; /* The next side round the polygon that is one, which may be this; or PWK_NONE. */
    bool enters_dead_end;
} pwk_mesh_side;

typedef struct pwk_mesh_polygon {
    uint32_t first_side, end_side; /* None for a hidden polygon. */
    uint32_t first_link_end;       /* Twice a link's index, plus 1 for its end; or PWK_NONE. */
    uint32_t way_out;              /* In a dead end, the only side that leads back; else PWK_NONE. */
    uint32_t flags;
    uint32_t tile;
    uint32_t island; /* PWK_NONE for a hidden polygon. */
    pwk_bounds bounds;
    float slope_x, slope_z; /* World units for each cell, if it is plane. */
    bool is_plane;
    pwk_area area;
} pwk_mesh_polygon;

/* A place on the mesh. */
typedef struct pwk_spot {
    pwk_point at;
    double y;
    uint32_t polygon;
} pwk_spot;

typedef struct pwk_mesh_link {
    pwk_link link;
    pwk_spot ends[2];      /* Strictly inside their polygons. */
    uint32_t next_ends[2]; /* In the lists of those polygons. For an unused link, the next unused one. */
    uint32_t generation;   /* Odd while it is in use. */
    bool is_enabled;
} pwk_mesh_link;

enum {
    PWK_LANDMARK_COUNT = 4,
    PWK_MAX_SIDES = 1 << 28, /* So that searches can number several labels for each. */
    PWK_MAX_LINKS = 1 << 28
};

/* The length of the shortest way from a vertex to each landmark, with all links open in both directions: in
 * the mesh's `landmark_unit`, rounded down, and at most INT16_MAX. */
typedef struct pwk_landmark_distances {
    int16_t to[PWK_LANDMARK_COUNT];
} pwk_landmark_distances;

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

/* The directions of the two walls that meet at a corner. */
typedef struct pwk_corner_walls {
    float x[2], z[2];
} pwk_corner_walls;

struct pwk_mesh {
    pwk_arena *arena;
    pwk_allocator allocator;
    pwk_mesh_info info;
    uint64_t revision;
    double cell_size, cells_per_unit, tiles_per_cell;
    pwk_point grid_offset;
    double tolerance; /* Cells by which a point may have moved on its way through the caller's floats. */

    pwk_mesh_tile *tiles;
    pwk_table tile_by_place;
    pwk_mesh_polygon *polygons;
    double *area_before; /* For each polygon, the square cells of those before it; then the total. */
    PWK_ARRAY(pwk_mesh_side) sides;
    uint32_t vertex_count;
    uint32_t corner_count; /* The vertices that a shortest path can bend round come first. */
    pwk_corner_walls *corner_walls;
    uint64_t used_areas;
    uint32_t used_flags, flag_counts[32];

    PWK_ARRAY(pwk_mesh_link) links;
    uint32_t first_unused_link;
    uint64_t link_areas; /* Of the enabled links, like the next two. */
    uint32_t one_way_count;
    uint32_t teleporter_count;     /* Links that cost less than their length in plan. */
    uint32_t *component_of_island; /* Equal for islands that enabled links join, whichever way. */

    pwk_landmark_distances *landmarks; /* For each vertex. */
    double landmark_unit;              /* Cells. */
    bool has_landmarks;                /* False while they are unsafe. */

    char area_names[PWK_AREA_COUNT][PWK_AREA_NAME_SIZE];
};

static inline pwk_point pwk_to_cells(const pwk_mesh *mesh, pwk_vec3 point)
{
    return pwk_point_minus(
        (pwk_point){(double)point.x * mesh->cells_per_unit, (double)point.z * mesh->cells_per_unit},
        mesh->grid_offset);
}

static inline pwk_vec3 pwk_to_world(const pwk_mesh *mesh, pwk_point at, double y)
{
    return (pwk_vec3){(float)((at.x + mesh->grid_offset.x) * mesh->cell_size), (float)y,
                      (float)((at.z + mesh->grid_offset.z) * mesh->cell_size)};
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

static inline uint32_t pwk_component_of(const pwk_mesh *mesh, uint32_t polygon)
{
    return mesh->component_of_island[mesh->polygons[polygon].island];
}

static inline pwk_location pwk_location_of(const pwk_mesh *mesh, pwk_spot spot)
{
    return (pwk_location){pwk_to_world(mesh, spot.at, spot.y), pwk_id_of(spot.polygon)};
}

static inline pwk_link_id pwk_link_id_of(const pwk_mesh *mesh, uint32_t link)
{
    return (pwk_link_id){pwk_key(mesh->links.items[link].generation, link)};
}

static inline const pwk_spot *pwk_link_end(const pwk_mesh *mesh, uint32_t end)
{
    return &mesh->links.items[end / 2].ends[end % 2];
}

static inline uint32_t pwk_next_link_end(const pwk_mesh *mesh, uint32_t end)
{
    return mesh->links.items[end / 2].next_ends[end % 2];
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

/* Notes whether all of a polygon's ground lies in one plane, which makes its heights quick to find. */
void pwk_fit_plane(pwk_mesh *mesh, uint32_t polygon);

/* A spot moved towards the middle of its polygon, by `distance` cells or half the way. Its height stays. */
pwk_spot pwk_moved_inward(const pwk_mesh *mesh, pwk_spot spot, double distance);

/* Cells that are enough to put a point strictly inside its polygon, and too few to matter otherwise. */
#define PWK_HAIR 1e-5

/* Numbers the vertices, and finds the dead ends. */
pwk_status pwk_analyse_mesh(pwk_mesh *mesh, pwk_arena *scratch);

/* pwk_mesh_add_link, without the bookkeeping of pwk_survey_links. */
pwk_status pwk_attach_link(pwk_mesh *mesh, const pwk_link *link, uint32_t *index, pwk_error *error);

/* Brings up to date what the mesh knows about its links as a whole. */
void pwk_survey_links(pwk_mesh *mesh);

#endif
