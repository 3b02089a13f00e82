/* Decides which islands and links of a mesh are kept. */
#ifndef POLYWALK_BAKE_SELECTION_H
#define POLYWALK_BAKE_SELECTION_H

#include "common/src/archive.h"
#include "common/src/seams.h"

/* Finished tiles, and all else that goes into their file. */
typedef struct pwk_mesh_parts {
    pwk_description description;
    const pwk_tile *tiles; /* In the order of pwk_tile_key. */
    uint32_t tile_count;
    const pwk_vec3 *seeds;
    uint32_t seed_count;
    const pwk_link *links;
    uint32_t link_count;
} pwk_mesh_parts;

typedef struct pwk_selection {
    pwk_islands islands;
    bool *kept;          /* For each island. */
    uint32_t link_count; /* Of those between kept islands. */
} pwk_selection;

/* Keeps the islands that are large enough and, if there are seeds, can be reached from one. If none
 * is large enough, that is PWK_ERROR_EMPTY, which the caller explains. */
pwk_status pwk_select(const pwk_mesh_parts *parts, const pwk_tile_set *set, pwk_arena *arena,
                      pwk_selection *selection, pwk_error *error);

#endif
