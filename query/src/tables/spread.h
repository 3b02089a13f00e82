/* The lengths of the ways from one spot to all of its cluster, nearly exact and far quicker than a survey. */
#ifndef POLYWALK_QUERY_SPREAD_H
#define POLYWALK_QUERY_SPREAD_H

#include "query/src/mesh.h"

/* The front of a funnel: its tip, and the corners that hem it in. One that is the tip itself is none. */
typedef struct pwk_beam {
    pwk_point tip, right, left;
    double cost; /* Of the way to the tip. */
    uint32_t polygon;
} pwk_beam;

typedef struct pwk_spread {
    const pwk_mesh *mesh;
    pwk_arena *arena;
    uint32_t cluster;
    pwk_keys open;
    PWK_ARRAY(pwk_beam) beams;
    pwk_table beam_of_polygon;
} pwk_spread;

/* The mesh and the arena must be set. */
pwk_status pwk_spread_begin(pwk_spread *spread, pwk_spot start);

/* Takes a unit for each polygon; a budget of NULL is no limit. */
pwk_status pwk_spread_run(pwk_spread *spread, uint32_t *budget);

/* Cells; infinite if there is no way within the cluster. */
double pwk_spread_cost(const pwk_spread *spread, uint32_t polygon, pwk_point at);

#endif
