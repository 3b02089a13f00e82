/* A stretch of one contour, while it is being simplified. All lengths are in lattice units. */
#ifndef POLYWALK_BAKE_CONTOURS_POLYLINE_H
#define POLYWALK_BAKE_CONTOURS_POLYLINE_H

#include "common/src/base/keys.h"
#include "common/src/base/maths.h"

/* A corner, and the straight edge that starts there. */
typedef struct pwk_polyline_corner {
    pwk_point at; /* On the lattice. */
    uint32_t raw_edge;
    float error; /* The most that the edge lies from the raw contour. */
} pwk_polyline_corner;

/* Its first and last corners stay as they are. */
typedef struct pwk_polyline {
    pwk_polyline_corner *corners;
    uint32_t count;
    /* Scratch, each with room for two more than the corners that it started with. */
    pwk_polyline_corner *spare;
    uint32_t *indices;
} pwk_polyline;

/* Makes the spare corners the polyline's own. */
static inline void pwk_take_spare(pwk_polyline *line, uint32_t count)
{
    *line = (pwk_polyline){line->spare, count, line->corners, line->indices};
}

/* How far an edge may move to its left, where its region lies, and to its right. */
typedef struct pwk_tolerance {
    double inward, outward;
} pwk_tolerance;

#endif
