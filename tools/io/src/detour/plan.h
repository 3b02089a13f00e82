/* A mesh on its way to a tile set: cut to Detour's limits, and dealt out to tiles.
 *
 * The web counts cells in plan, as the mesh does, so that tile borders are exact. */
#ifndef POLYWALK_IO_DETOUR_PLAN_H
#define POLYWALK_IO_DETOUR_PLAN_H

#include "bake/src/import/web.h"
#include "query/src/mesh.h"
#include "tools/io/src/detour/records.h"

#include <polywalk/detour.h>

typedef struct detour_planned_link {
    uint32_t link;     /* In the mesh. */
    uint32_t tiles[2]; /* Of its start and its end. */
} detour_planned_link;

typedef struct detour_planned_tile {
    detour_place place;
    pwk_indices faces;
    PWK_ARRAY(detour_planned_link) links; /* That start here. */
    uint32_t landing_count;               /* Links that end here. */
} detour_planned_tile;

typedef struct detour_plan {
    const pwk_mesh *mesh;
    pwk_error *error;
    pwk_frame frame;  /* From the file's coordinates to mesh space. */
    pwk_point corner; /* Of tile (0, 0), in cells. */
    double width;     /* Of a tile, in cells. */

    /* The rest is made anew for each width that is tried. */
    pwk_web web;
    uint32_t *face_of_polygon; /* Its first piece. */
    PWK_ARRAY(detour_planned_tile) tiles;
    uint32_t *tile_of_face;
    uint32_t *number_of_face; /* Within its tile. */
    uint32_t most_polygons, most_vertices;
    const pwk_mesh_link *far_link; /* One that ends beyond the next tile, or NULL. */
    float climb;                   /* In the file's units. */
    uint32_t lost_portals, false_portals;

    PWK_ARRAY(pwk_web_triangle) triangles; /* Of the polygon that was last asked for. */
    pwk_web_heights heights;
} detour_plan;

static inline pwk_vec3 detour_point_of(const detour_plan *plan, pwk_web_point point)
{
    const pwk_mesh *mesh = plan->mesh;
    const pwk_level_point origin = plan->frame.origin;
    return (pwk_vec3){
        (float)((point.at.x + mesh->grid_offset.x) * mesh->cell_size / plan->frame.scale + origin.x),
        (float)(point.y / plan->frame.scale + origin.y),
        (float)((point.at.z + mesh->grid_offset.z) * mesh->cell_size / plan->frame.scale + origin.z)};
}

static inline float detour_length_of(const detour_plan *plan, double world_units)
{
    return (float)(world_units / plan->frame.scale);
}

/* The side of one tile that another lies beyond; DETOUR_SAME_PLACE if none. */
static inline uint8_t detour_side_towards(const detour_plan *plan, uint32_t tile, uint32_t other)
{
    const uint64_t place = detour_key_of(plan->tiles.items[other].place);
    for (uint32_t side = 0; side < DETOUR_SIDE_COUNT; side++) {
        if (detour_key_of(detour_beyond(plan->tiles.items[tile].place, side)) == place) {
            return (uint8_t)side;
        }
    }
    return DETOUR_SAME_PLACE;
}

/* Likewise for the tile that an edge leads to. */
static inline uint8_t detour_side_of_edge(const detour_plan *plan, uint32_t edge)
{
    const pwk_web_edge *edges = plan->web.edges.items;
    const uint32_t tile = plan->tile_of_face[edges[edge].face];
    const uint32_t other =
        edges[edge].twin == PWK_NONE ? tile : plan->tile_of_face[edges[edges[edge].twin].face];
    return tile == other ? DETOUR_SAME_PLACE : detour_side_towards(plan, tile, other);
}

static inline bool detour_is_exported(const pwk_mesh_link *link)
{
    return link->generation % 2 == 1 && link->is_attached;
}

/* The bits that it takes to number so many things. */
static inline uint32_t detour_bits_for(uint32_t count)
{
    uint32_t bits = 0;
    while ((uint64_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

/* ---- cut.c ---- */

/* Fills the web with faces that Detour can hold, each within one tile. */
pwk_status pwk_detour_cut(detour_plan *plan);

/* Visits a face, and fills `heights`. */
pwk_status pwk_detour_find_heights(detour_plan *plan, uint32_t face);

/* Visits a face, and gives the corners of its box in plan. */
pwk_status pwk_detour_box_of(detour_plan *plan, uint32_t face, pwk_point box[2]);

/* ---- deal.c ---- */

/* Fills in the tiles, and settles the climb by which Detour will join them. */
pwk_status pwk_detour_deal(detour_plan *plan);

/* The tile that a point lies in; one on a border counts to the far side. */
static inline detour_place detour_place_at(const detour_plan *plan, pwk_point at)
{
    return (detour_place){pwk_round_down((at.x - plan->corner.x) / plan->width),
                          pwk_round_down((at.z - plan->corner.z) / plan->width)};
}

/* ---- write.c ---- */

pwk_status pwk_detour_write(detour_plan *plan, uint32_t reference_bits, pwk_file_bytes *bytes);

#endif
