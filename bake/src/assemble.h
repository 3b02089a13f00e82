#ifndef POLYWALK_BAKE_ASSEMBLE_H
#define POLYWALK_BAKE_ASSEMBLE_H

#include "bake/src/plan.h"

/* pwk_assemble without its checks, for tiles that come straight from the stages. */
pwk_status pwk_assemble_trusted(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked,
                                pwk_error *error);

#endif
