/* Marks the areas of volumes on walkable spans. */
#ifndef POLYWALK_BAKE_FILTER_VOLUMES_H
#define POLYWALK_BAKE_FILTER_VOLUMES_H

#include "bake/src/filter/compact_heightfield.h"
#include "bake/src/filter/outline.h"

/* Holds all cells of the world that a volume can mark. */
pwk_rectangle pwk_volume_cells(const pwk_bake_params *params, const pwk_volume *volume);

/* Appends the sides near a surface of the volumes that are not walkable. */
pwk_status pwk_outline_forbidden_volumes(pwk_surface *surface, pwk_arena *arena, pwk_outline_edges *edges);

#endif
