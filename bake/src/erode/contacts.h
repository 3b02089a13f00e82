/* Contacts: for each edge of the rim, the true outline that an agent would meet there first.
 *
 * At a wall, the edge is pushed ahead until it touches a triangle between the agent's step and its head. At a
 * ledge, it is pulled back until it touches the ground. Either way it touches a side, of the triangle or of
 * the part of it that lies between those heights. */
#ifndef POLYWALK_BAKE_ERODE_CONTACTS_H
#define POLYWALK_BAKE_ERODE_CONTACTS_H

#include "bake/src/erode/contact_ranks.h"
#include "bake/src/erode/rim.h"
#include "bake/src/filter/outline.h"
#include "bake/src/filter/probes.h"

typedef struct pwk_contact {
    uint32_t source; /* The triangle, or the outline's edge. */
    uint8_t side;
    bool is_back; /* The triangle is seen from behind. */
} pwk_contact;

typedef struct pwk_rim_contacts {
    const pwk_surface *surface;
    const pwk_outline_edges *outlines;
    pwk_probe *probes; /* For each edge of the rim, like the next. */
    pwk_contact *of_edge;
} pwk_rim_contacts;

/* Looks among the outlines and the tile's triangles. */
pwk_status pwk_find_contacts(const pwk_surface *surface, const pwk_rim *rim,
                             const pwk_outline_edges *outlines, pwk_arena *arena, pwk_rim_contacts *contacts);

/* How far ahead of an edge an obstacle can begin. A volume marks only the cells whose centres it holds. */
static inline double pwk_nearest_obstacle(const pwk_rim_edge *edge)
{
    return edge->kind == PWK_RIM_AREA ? -1 : -PWK_GRAZE;
}

#endif
