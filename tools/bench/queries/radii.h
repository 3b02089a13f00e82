/* What a path costs for an agent that is wider than the mesh was baked for. */
#ifndef POLYWALK_TOOLS_BENCH_QUERIES_RADII_H
#define POLYWALK_TOOLS_BENCH_QUERIES_RADII_H

#include "tools/bench/pairs.h"

enum {
    RADIUS_COUNT = 4 /* The baked radius times 1, 1.25, 1.5 and 2. */
};

typedef struct radius_times {
    double milliseconds[RADIUS_COUNT]; /* For all pairs. */
    size_t partial_counts[RADIUS_COUNT];
} radius_times;

/* Each round has a new query, so the time includes finding the gaps. */
pwk_status time_radii(const pwk_mesh *mesh, const point_pair *pairs, size_t count, uint32_t rounds,
                      radius_times *times, pwk_error *error);

#endif
