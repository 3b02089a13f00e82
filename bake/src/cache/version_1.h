/* Migrates version 1 of the voxel cache, tile by tile as it is edited. That version has whole cells, and
 * spans in place of triangles. The tiles round an edit stay as they were baked, so all that is not near the
 * edit has to keep the outline that it has. */
#ifndef POLYWALK_BAKE_CACHE_VERSION_1_H
#define POLYWALK_BAKE_CACHE_VERSION_1_H

#include "bake/src/cache/bins.h"
#include "bake/src/cache/summary.h"

/* Added to the area in the label of a walkable span that is no span of ground, as it lies on a step. */
#define PWK_RAISED PWK_AREA_COUNT

void pwk_adopt_version_1(pwk_bake_params *params);

/* These give an eroded surface with the areas of volumes, for the only tile of a context. */
pwk_status pwk_unpack_version_1(pwk_blob packed, const pwk_packed_summary *summary, const pwk_plan *context,
                                pwk_arena *arena, pwk_surface **surface);

/* The pieces' faces come first, and then the level's oversized ones. */
pwk_status pwk_add_pieces_to_version_1(pwk_blob packed, const pwk_packed_summary *summary, pwk_plan *context,
                                       const pwk_grid_faces *faces, uint32_t piece_face_count,
                                       pwk_arena *arena, pwk_surface **surface);

#endif
