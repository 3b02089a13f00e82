/* A file does not say which polygons of different tiles are neighbours: Detour works that out as it loads.
 * This finds what it will find. A format test holds it to the real one. */
#ifndef POLYWALK_IO_DETOUR_BORDERS_H
#define POLYWALK_IO_DETOUR_BORDERS_H

#include "tools/io/src/detour/records.h"

/* In the file's units, whatever they are: how far apart two edges may lie, and half the least overlap. */
#define DETOUR_BORDER_GAP 0.01f

typedef struct detour_border {
    pwk_vec3 start, end;
    detour_place place;
    uint32_t side;
    float climb;
    uint32_t tile, polygon, edge; /* The caller's numbers. */
} detour_border;

/* One way across a border. */
typedef struct detour_crossing {
    uint32_t from, to; /* Borders. */
    float step;        /* Between their heights, at the middle of the overlap. */
} detour_crossing;

typedef PWK_ARRAY(detour_border) detour_borders;
typedef PWK_ARRAY(detour_crossing) detour_crossings;

/* The borders are in order of tile and polygon. */
pwk_status pwk_detour_find_crossings(const detour_borders *borders, pwk_arena *arena,
                                     detour_crossings *crossings, pwk_error *error);

#endif
