/* Decides which islands and links of a mesh are kept. */
#ifndef POLYWALK_BAKE_SELECTION_H
#define POLYWALK_BAKE_SELECTION_H

#include "bake/src/anchors.h"

typedef struct pwk_selection {
    bool *hidden;                                     /* For each polygon; the caller gives the room. */
    bool has_ground;                                  /* Some island is large enough, seeded or not. */
    uint32_t polygon_count, island_count, link_count; /* Of those that are kept. */
} pwk_selection;

/* Keeps the islands that are large enough and, if there are seeds, can be reached from one. An island that
 * goes on beyond the parts counts as both. `mesh` is one of the parts', `contents` has its tiles, and its
 * bits are set in `anchors`. */
pwk_status pwk_select(const pwk_file_parts *parts, const pwk_mesh_parts *mesh,
                      const pwk_profile_contents *contents, const pwk_anchors *anchors, pwk_arena *arena,
                      pwk_selection *selection);

#endif
