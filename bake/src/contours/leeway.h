/* How much ground a wall's contour may give up for fewer corners. All lengths are in lattice units. */
#ifndef POLYWALK_BAKE_CONTOURS_LEEWAY_H
#define POLYWALK_BAKE_CONTOURS_LEEWAY_H

#include "bake/src/contours/polyline.h"
#include "bake/src/contours/trace.h"

typedef struct pwk_leeway {
    const pwk_raw_contours *raw;
    double rounding; /* What counts as no change. */
    double anywhere; /* What even the narrowest passage can spare. */
    double most;     /* The edge error. */
    double straight; /* An edge of this length is a straight wall, which stays where it is. */
} pwk_leeway;

pwk_leeway pwk_leeway_of(const pwk_raw_contours *raw);

/* Whether the contour may move by `depth` at a raw edge, to the left of the direction `along`. */
bool pwk_has_leeway(const pwk_leeway *leeway, double depth, uint32_t raw_edge, pwk_point along);

#endif
