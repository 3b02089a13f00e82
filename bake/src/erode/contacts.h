/* Contacts: for each edge of the rim, the true outline that an agent would meet there first. */
#ifndef POLYWALK_BAKE_ERODE_CONTACTS_H
#define POLYWALK_BAKE_ERODE_CONTACTS_H

#include "bake/src/erode/rim.h"
#include "bake/src/filter/outline.h"

/* A straight piece of the true outline of an obstacle, or of the ground at a ledge. */
typedef struct pwk_true_edge {
    pwk_segment line;
    uint32_t triangle; /* That it belongs to, or PWK_NONE. */
} pwk_true_edge;

typedef struct pwk_contact {
    uint32_t true_edge; /* PWK_NONE where none was found. */
    uint32_t rank;      /* Lower for a nearer one. */
} pwk_contact;

typedef struct pwk_contacts {
    pwk_contact *of_edge; /* For each edge of the rim. */
    PWK_ARRAY(pwk_true_edge) true_edges;
} pwk_contacts;

/* Looks among the outlines and, unless the surface is eroded already, among the tile's triangles. */
pwk_status pwk_find_contacts(const pwk_surface *surface, const pwk_rim *rim,
                             const pwk_outline_edges *outlines, bool is_eroded, pwk_arena *arena,
                             pwk_contacts *contacts);

/* Whether the rim's edge sees the triangle of its contact from behind. */
static inline bool pwk_sees_back(const pwk_contact *contact)
{
    return contact->true_edge != PWK_NONE && contact->rank % 2 == 1;
}

/* A part of a line, as shares of the way from its start to its end, with how far ahead these lie. */
typedef struct pwk_stretch {
    double first, last;
    double first_ahead, last_ahead;
} pwk_stretch;

/* The stretch of a line that is straight ahead of a cell's edge or behind it, or beside that by up to
 * `slack`. Returns false if there is none. */
static inline bool pwk_stretch_before_edge(pwk_edge_point a, pwk_edge_point b, double slack,
                                           pwk_stretch *stretch)
{
    const double low = -slack;
    const double high = 1 + slack;
    if ((PWK_MAX(a.along, b.along) < low) | (PWK_MIN(a.along, b.along) > high)) {
        return false;
    }
    const double per_cell = a.along == b.along ? 0 : 1 / (b.along - a.along);
    const double first = (pwk_clamp_real(a.along, low, high) - a.along) * per_cell;
    const double last = 1 + (pwk_clamp_real(b.along, low, high) - b.along) * per_cell;
    *stretch = (pwk_stretch){first, last, a.ahead + (b.ahead - a.ahead) * first,
                             a.ahead + (b.ahead - a.ahead) * last};
    return true;
}

/* A wall that lies on a border between cells fills one of them, but ground that ends there covers only one.
 */
static inline double pwk_slack_of(const pwk_rim_edge *edge)
{
    return edge->kind == PWK_RIM_LEDGE ? -PWK_GRAZE : PWK_GRAZE;
}

/* How far ahead of an edge an obstacle can begin. A volume marks only the cells whose centres it holds. */
static inline double pwk_nearest_obstacle(const pwk_rim_edge *edge)
{
    return edge->kind == PWK_RIM_AREA ? -1 : -PWK_GRAZE;
}

#endif
