/* Cuts a face of any shape into triangles. */
#ifndef POLYWALK_IO_OBJ_TRIANGULATE_H
#define POLYWALK_IO_OBJ_TRIANGULATE_H

#include "tools/io/src/obj/corner_tree.h"

#include <polywalk/geometry.h>

/* Working memory, kept from face to face. Start with all zeros. */
typedef struct pwk_triangulator {
    pwk_flat_point *points;
    struct pwk_ring_corner *ring;
    uint32_t *candidates; /* The corners to try in this round, */
    uint32_t *postponed;  /* and in the next. */
    pwk_corner_tree tree; /* Corners that are not convex are marked. */
} pwk_triangulator;

/* Replaces `count` corners, four or more, at the start of `indices` by count - 2 triangles of the same
 * winding. They cover the face exactly, unless it crosses itself or passes through one point hundreds of
 * times. False if memory runs out. */
bool pwk_triangulate(pwk_triangulator *triangulator, const pwk_level_point *points, uint32_t *indices,
                     uint32_t count);
void pwk_triangulator_free(pwk_triangulator *triangulator);

#endif
