/* True edges: the lines in plan that contacts stand for, and the parts of them that the rim touches. */
#ifndef POLYWALK_BAKE_ERODE_TRUE_EDGES_H
#define POLYWALK_BAKE_ERODE_TRUE_EDGES_H

#include "bake/src/erode/contacts.h"

typedef struct pwk_true_edge {
    pwk_grid_segment line;
    double first, last; /* What one edge of the rim touches, as shares of the way along the line. */
    double nearest;     /* The point of that which it touches first. */
} pwk_true_edge;

/* Where nothing was found, the cell's own edge stands in. */
pwk_true_edge pwk_true_edge_of(const pwk_rim *rim, const pwk_rim_contacts *contacts, uint32_t index);

/* Whether the true edges of two contacts lie in one straight line. */
bool pwk_is_same_line(const pwk_rim_contacts *contacts, uint32_t edge, uint32_t other);

/* Whether the ground at a ledge ends all along the edge of its cell, and not before. */
bool pwk_fills_cell(const pwk_rim *rim, const pwk_rim_contacts *contacts, uint32_t index);

#endif
