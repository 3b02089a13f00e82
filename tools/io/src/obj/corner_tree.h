/* Finds which of a face's corners lie in a triangle, without visiting them all. */
#ifndef POLYWALK_IO_OBJ_CORNER_TREE_H
#define POLYWALK_IO_OBJ_CORNER_TREE_H

#include <stdbool.h>
#include <stdint.h>

/* A point in the plane of a face. */
typedef struct pwk_flat_point {
    double x, y;
} pwk_flat_point;

/* Above zero if a, b, c turn left; zero if they are in line. */
static inline double flat_turn(pwk_flat_point a, pwk_flat_point b, pwk_flat_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Start with all zeros. Building it again reuses the memory. */
typedef struct pwk_corner_tree {
    const pwk_flat_point *points;
    uint64_t *order;            /* The corner of each leaf, in the low half. */
    uint32_t *leaves;           /* The leaf of each corner. */
    struct pwk_flat_box *boxes; /* Node n has the children 2n and 2n + 1; the root is 1. */
    uint32_t first_leaf;
} pwk_corner_tree;

/* All corners start out unmarked. The points must outlive the tree's use. False if memory runs out. */
bool pwk_corner_tree_build(pwk_corner_tree *tree, const pwk_flat_point *points, uint32_t count);
void pwk_corner_tree_free(pwk_corner_tree *tree);

void pwk_corner_tree_mark(pwk_corner_tree *tree, uint32_t corner, bool marked);

/* Whether `accept` is true for any marked corner in or on a counter-clockwise triangle. */
bool pwk_corner_tree_any(const pwk_corner_tree *tree, const pwk_flat_point triangle[3],
                         bool (*accept)(const void *context, uint32_t corner), const void *context);

#endif
