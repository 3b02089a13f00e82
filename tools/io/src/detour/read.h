/* A tile set whose every count, index and coordinate has been checked. */
#ifndef POLYWALK_IO_DETOUR_READ_H
#define POLYWALK_IO_DETOUR_READ_H

#include "tools/io/src/detour/records.h"

#include <polywalk/detour.h>

/* The arrays lie in a copy of the tile's bytes. */
typedef struct detour_tile {
    detour_tile_header header;
    pwk_vec3 *vertices;
    const detour_polygon *polygons;
    const detour_detail *details;
    const pwk_vec3 *detail_vertices;
    const detour_triangle *triangles;
    const detour_link *links;
    uint32_t first_polygon; /* Among those of all tiles, without links. */
    uint32_t next_layer;    /* Another tile in the same place, or PWK_NONE. */
} detour_tile;

typedef struct detour_set {
    pwk_detour_info info;
    PWK_ARRAY(detour_tile) tiles;
    pwk_table by_place; /* Gives one of its layers. */
} detour_set;

/* PWK_ERROR_MEMORY comes without a message. */
pwk_status pwk_detour_read(const void *data, size_t size, pwk_arena *arena, detour_set *set,
                           pwk_error *error);

static inline detour_place detour_place_of(const detour_tile *tile)
{
    return (detour_place){tile->header.x, tile->header.z};
}

#endif
