/* Dead ends, which a search need not enter unless its goal is there. A polygon with one way out and no link
 * is one, and so is a polygon whose other ways all lead into dead ends. */
#include "query/src/live/swap.h"

/* Makes sure that no polygon on the way out from this one counts as a dead end. */
void pwk_open_dead_ends(pwk_mesh *mesh, uint32_t polygon)
{
    for (uint32_t side; (side = mesh->polygons.items[polygon].way_out) != PWK_NONE;
         polygon = mesh->sides.items[side].neighbour) {
        mesh->polygons.items[polygon].way_out = PWK_NONE;
        mesh->sides.items[mesh->sides.items[side].twin].enters_dead_end = false;
    }
}

/* PWK_NONE unless there is just one. */
static uint32_t find_only_way(const pwk_mesh *mesh, const pwk_mesh_polygon *polygon)
{
    uint32_t way = PWK_NONE;
    uint32_t count = 0;
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        if (mesh->sides.items[side].neighbour != PWK_NONE && !mesh->sides.items[side].enters_dead_end) {
            way = side;
            count++;
        }
    }
    return count == 1 ? way : PWK_NONE;
}

/* Peels from a polygon outward. */
void pwk_find_dead_ends(pwk_mesh *mesh, uint32_t polygon)
{
    for (;;) {
        pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
        const uint32_t way = record->way_out == PWK_NONE && record->first_link_end == PWK_NONE
                                 ? find_only_way(mesh, record)
                                 : PWK_NONE;
        if (way == PWK_NONE) {
            return;
        }
        record->way_out = way;
        mesh->sides.items[mesh->sides.items[way].twin].enters_dead_end = true;
        polygon = mesh->sides.items[way].neighbour;
    }
}
