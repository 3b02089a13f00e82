/* The stages that every maker of tiles shares: the driver, and the editor at run time. */
#ifndef POLYWALK_BAKE_FINISH_H
#define POLYWALK_BAKE_FINISH_H

#include <polywalk/stages.h>

/* Takes a surface that is eroded through all later stages, which change it.
 * The bytes come from `results`, which may be `scratch`; a tile without polygons has none. */
pwk_status pwk_finish_tile(pwk_surface *surface, pwk_arena *scratch, pwk_arena *results,
                           pwk_tile_bytes *bytes);

#endif
