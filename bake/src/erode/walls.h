/* Walls: the true outlines along the rim, joined into straight pieces. Ledges count as walls too. */
#ifndef POLYWALK_BAKE_ERODE_WALLS_H
#define POLYWALK_BAKE_ERODE_WALLS_H

#include "bake/src/erode/contacts.h"

typedef struct pwk_rim_wall {
    pwk_grid_segment line;
    uint32_t first_edge, last_edge; /* Of the rim, whose spans lie beside it. */
} pwk_rim_wall;

typedef PWK_ARRAY(pwk_rim_wall) pwk_rim_walls;

pwk_status pwk_join_walls(const pwk_window *window, const pwk_rim *rim, const pwk_rim_contacts *contacts,
                          pwk_arena *arena, pwk_rim_walls *walls);

#endif
