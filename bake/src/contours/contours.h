/* The simplified contours of a tile's regions. */
#ifndef POLYWALK_BAKE_CONTOURS_CONTOURS_H
#define POLYWALK_BAKE_CONTOURS_CONTOURS_H

#include "bake/src/filter/compact_heightfield.h"

/* A corner, and the edge that starts there with its region on the left. */
typedef struct pwk_contour_corner {
    pwk_lattice_point at; /* From the tile's corner. */
    uint32_t next;
    uint32_t twin;      /* The same edge in the next region, or PWK_EDGE_WALL or PWK_EDGE_SEAM. */
    uint32_t vertex;    /* Shared by the corners of all regions that meet here. */
    uint32_t span;      /* Of the region, at the corner or near it. */
    uint32_t direction; /* That a seam faces. */
} pwk_contour_corner;

/* The contours of a region, its holes among them, may share corners but never cross. */
struct pwk_contours {
    const pwk_surface *surface;
    pwk_contour_corner *corners;
    uint32_t corner_count;
    uint32_t *first_corners; /* For each region, and the count after the last. */
    uint32_t vertex_count;
};

#endif
