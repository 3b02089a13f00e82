/* Packs one tile and its margin. docs/file-format.md describes the bytes.
 *
 * Carvers need only the eroded compact heightfield, so that comes first: the walkable spans, the few ceilings
 * that keep neighbours apart, a bit for each span that was removed, and the lists that tell more of some.
 * Pieces need the triangles, which follow. */
#ifndef POLYWALK_BAKE_CACHE_PACK_H
#define POLYWALK_BAKE_CACHE_PACK_H

#include "bake/src/cache/bins.h"
#include "common/src/format/sections.h"

/* The window must lie within the tile and its margin, but for its outermost ring. The faces get sorted. */
pwk_status pwk_pack_voxels(const pwk_voxels *voxels, pwk_grid_face *faces, uint32_t face_count,
                           pwk_arena *arena, pwk_blob *packed);

#endif
