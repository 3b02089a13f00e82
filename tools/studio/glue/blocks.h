/* The early stages draw each face of each cell. This joins rows of like faces into one, which leaves a
 * fraction of the triangles; the page draws the lines between the cells back in. */
#ifndef POLYWALK_STUDIO_BLOCKS_H
#define POLYWALK_STUDIO_BLOCKS_H

#include <polywalk/draw.h>

enum {
    BLOCK_SLOTS = 1 << 14
};

/* A rectangle along the axes, so flat on one of them. */
typedef struct block {
    pwk_bounds bounds;
    pwk_color color;
} block;

/* Start from zero. */
typedef struct blocks {
    block *items;                    /* A growing array. */
    uint32_t open_ends[BLOCK_SLOTS]; /* Indices from 1, by a hash of the edge at which a row may go on. */
    uint32_t triangle_count;
} blocks;

/* Takes rectangles as pairs of triangles, of which the first holds two opposite corners first and last. */
pwk_drawer blocks_drawer(blocks *blocks);

/* Draws the rows, and forgets them. */
void flush_blocks(blocks *blocks, const pwk_drawer *drawer);

#endif
