/* What the benchmark's two C++ files share. */
#ifndef POLYWALK_BENCH_RECAST_H
#define POLYWALK_BENCH_RECAST_H

#include "tools/bench/bakers.h"

class dtNavMesh;

/* bake_with_recast, keeping the mesh, which must be new. */
pwk_status bake_detour_mesh(const pwk_level &level, const pwk_bake_config &config, dtNavMesh &mesh,
                            bake_result &result, pwk_error *error);

#endif
