/* The kernel of pwk_probes_at_triangle. */
#ifndef POLYWALK_BAKE_FILTER_PROBE_SEARCH_H
#define POLYWALK_BAKE_FILTER_PROBE_SEARCH_H

#include "bake/src/filter/probes.h"

uint32_t pwk_search_probes_plain(pwk_probe_index *index, const pwk_grid_triangle *triangle);
uint32_t pwk_search_probes_simd(pwk_probe_index *index, const pwk_grid_triangle *triangle);

#endif
