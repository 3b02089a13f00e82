#ifndef POLYWALK_BAKE_ASSEMBLE_H
#define POLYWALK_BAKE_ASSEMBLE_H

#include "bake/src/plan.h"
#include "bake/src/selection.h"

/* Fills `baked` only on success. PWK_ERROR_EMPTY and PWK_ERROR_MEMORY come without a message. */
pwk_status pwk_assemble_parts(const pwk_mesh_parts *parts, const pwk_allocator *allocator, pwk_arena *arena,
                              pwk_baked *baked, pwk_error *error);

/* pwk_assemble without its checks, for tiles that come straight from the stages. */
pwk_status pwk_assemble_trusted(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked,
                                pwk_error *error);

#endif
