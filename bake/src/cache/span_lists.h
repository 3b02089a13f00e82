/* What the voxel cache knows of only some spans: their step links, their cuts and their marks. */
#ifndef POLYWALK_BAKE_CACHE_SPAN_LISTS_H
#define POLYWALK_BAKE_CACHE_SPAN_LISTS_H

#include "bake/src/cache/tokens.h"
#include "bake/src/filter/compact_heightfield.h"

pwk_status pwk_pack_span_lists(const pwk_surface *surface, pwk_arena *arena, pwk_packed_bytes *bytes);

/* Reads past them, and returns what is wrong, or NULL. `span_count` is without the null span. */
const char *pwk_validate_span_lists(const pwk_bake_params *params, uint32_t span_count,
                                    pwk_token_reader *from);

/* For valid bytes and a connected surface. Whether neighbours agree shows only here: PWK_ERROR_FORMAT if not.
 */
pwk_status pwk_unpack_span_lists(pwk_token_reader *from, pwk_arena *arena, pwk_surface *surface);

#endif
