/* More erosion for a surface that has had its first. Two rounds remove the same floors as one would. */
#ifndef POLYWALK_BAKE_ERODE_H
#define POLYWALK_BAKE_ERODE_H

#include "bake/src/surface.h"

/* Removes the floors nearer than the agent's radius to those whose area is PWK_AREA_NOT_WALKABLE, of which
 * pwk_erode leaves none. It looks only at some whole rows, which have to hold all that may be removed. */
pwk_status pwk_erode_further(pwk_surface *surface, pwk_floor_range rows, pwk_arena *arena);

#endif
