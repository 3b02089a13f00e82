/* Taking tiles from an earlier bake. */
#ifndef POLYWALK_BAKE_EARLIER_H
#define POLYWALK_BAKE_EARLIER_H

#include "bake/src/parts.h"

/* Part of the hash of every tile's input. Raise it with any change to the stages that alters their output, so
 * that tiles from before the change are not reused. */
#define PWK_BAKER_REVISION 1

/* Zeroed, it has no tiles. */
typedef struct pwk_earlier_mesh {
    pwk_archive archive;
    pwk_stored_inputs inputs;
} pwk_earlier_mesh;

/* Validates the config's earlier bake, if it has one. */
pwk_status pwk_check_earlier(const pwk_bake_config *config, pwk_error *error);

/* After that: finds the profile in it that has the plan's settings, under whichever name. */
pwk_status pwk_find_earlier_mesh(const pwk_plan *plan, pwk_earlier_mesh *earlier, pwk_error *error);

/* Fills in the bytes of a tile if the earlier mesh had the same input at its place. */
bool pwk_reuse_tile(const pwk_earlier_mesh *earlier, pwk_made_tile *tile);

#endif
