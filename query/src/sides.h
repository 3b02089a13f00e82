#ifndef POLYWALK_QUERY_SIDES_H
#define POLYWALK_QUERY_SIDES_H

#include "common/src/seams.h"
#include "query/src/mesh.h"

/* Gives every polygon that is not hidden its sides. PWK_ERROR_FORMAT if portals overlap. */
pwk_status pwk_build_sides(pwk_mesh *mesh, const pwk_tile_set *set, pwk_arena *scratch);

#endif
