/* Span neighbours. */
#ifndef POLYWALK_BAKE_FILTER_NEIGHBOURS_H
#define POLYWALK_BAKE_FILTER_NEIGHBOURS_H

#include "bake/src/filter/compact_heightfield.h"

/* Connects the spans that are surely within climbing reach of each other. It appends to `doubtful` the pairs
 * that voxels are too coarse to judge. */
pwk_status pwk_connect_neighbours_plain(pwk_surface *surface, pwk_arena *arena, pwk_step_links *doubtful);
pwk_status pwk_connect_neighbours_simd(pwk_surface *surface, pwk_arena *arena, pwk_step_links *doubtful);

#endif
