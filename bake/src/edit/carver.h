/* Carvers: convex obstacles that mark the eroded compact heightfield. */
#ifndef POLYWALK_BAKE_EDIT_CARVER_H
#define POLYWALK_BAKE_EDIT_CARVER_H

#include "bake/src/edit/placement.h"
#include "bake/src/filter/compact_heightfield.h"
#include "bake/src/filter/outline.h"

#include <polywalk/editor.h>

pwk_status pwk_check_carver(const pwk_carver *carver, pwk_error *error);

/* The context gives the parameters and the allocator. */
pwk_status pwk_place_carver(const pwk_plan *base, const pwk_carver *carver, pwk_pose pose,
                            pwk_placement **placement);

/* Whether it may change a tile that has the given ground. */
bool pwk_carver_touches(const pwk_bake_params *params, const pwk_placed_carver *carver, pwk_tile_place place,
                        pwk_extent ground);

/* Gives its area to spans of an eroded surface. If it blocks, further erosion has to follow. */
void pwk_carve(const pwk_placed_carver *carver, pwk_surface *surface);

/* Appends the sides of a carver that come near a window, and perhaps some that lie inside it. */
pwk_status pwk_outline_carver(const pwk_placed_carver *carver, const pwk_window *window, pwk_arena *arena,
                              pwk_outline_edges *edges);

#endif
