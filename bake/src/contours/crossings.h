/* Finds the simplified edges that no longer bound their region as the raw ones did. */
#ifndef POLYWALK_BAKE_CONTOURS_CROSSINGS_H
#define POLYWALK_BAKE_CONTOURS_CROSSINGS_H

#include "bake/src/contours/trace.h"

/* Set the first two fields, and zero the rest. */
typedef struct pwk_crossing_search {
    pwk_raw_contours *raw;
    pwk_arena *arena;
    pwk_indices found; /* The raw edges at which they start; some more than once. None is itself raw. */
    pwk_keys contours, order;
    PWK_ARRAY(struct pwk_swept_edge) edges;
} pwk_crossing_search;

static inline bool pwk_has_moved(const pwk_raw_edge *corner)
{
    return !pwk_lattice_equals(corner->at, corner->start);
}

/* Looks only at pairs of which one edge is not checked yet, and marks all as checked. */
pwk_status pwk_find_crossings(pwk_crossing_search *search);

#endif
