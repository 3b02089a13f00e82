/* Erosion of a compact heightfield that is already eroded, for carvers. */
#ifndef POLYWALK_BAKE_ERODE_ERODE_H
#define POLYWALK_BAKE_ERODE_ERODE_H

#include "bake/src/filter/compact_heightfield.h"
#include "bake/src/filter/outline.h"

/* Takes the ground that is nearer than the agent's radius to the spans whose area is PWK_AREA_NOT_WALKABLE,
 * of which pwk_erode leaves none. They lie within some cells of the world, and have the given outlines. */
pwk_status pwk_erode_further(pwk_surface *surface, pwk_rectangle cells, const pwk_outline_edges *outlines,
                             pwk_arena *arena);

#endif
