/* Validates packed voxels, so that unpacking them need not. */
#ifndef POLYWALK_BAKE_CACHE_VALIDATE_H
#define POLYWALK_BAKE_CACHE_VALIDATE_H

#include "bake/src/base/tile_places.h"
#include "bake/src/cache/summary.h"

/* Reads every token, and returns what is wrong, or NULL. `tops` is room for each column of the square. */
const char *pwk_validate_packed(const pwk_bake_params *params, uint32_t version, pwk_tile_place place,
                                pwk_blob packed, int32_t *tops, pwk_packed_summary *summary);

#endif
