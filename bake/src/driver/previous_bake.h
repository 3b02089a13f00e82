/* Incremental baking: reuses the tiles of a previous bake, which is the config's `earlier`. */
#ifndef POLYWALK_BAKE_DRIVER_PREVIOUS_BAKE_H
#define POLYWALK_BAKE_DRIVER_PREVIOUS_BAKE_H

#include "bake/src/driver/parts.h"

/* Part of the hash of every tile's input. Raise it with any change to the stages that alters their output, so
 * that tiles from before the change are not reused. */
#define PWK_BAKER_REVISION 2

/* Zeroed, it has no tiles. */
typedef struct pwk_previous_mesh {
    pwk_archive archive;
    pwk_stored_inputs inputs;
} pwk_previous_mesh;

/* Validates the config's previous bake, if it has one. */
pwk_status pwk_check_previous_bake(const pwk_bake_config *config, pwk_error *error);

/* After that: finds the profile in it that has the context's settings, under whichever name. */
pwk_status pwk_find_previous_mesh(const pwk_plan *context, pwk_previous_mesh *previous, pwk_error *error);

/* Fills in the bytes of a tile if the previous mesh had the same input at its place. */
bool pwk_reuse_tile(const pwk_previous_mesh *previous, pwk_finished_tile *tile);

#endif
