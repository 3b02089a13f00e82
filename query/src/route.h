/* A way through the mesh, as the portals and links that it crosses. */
#ifndef POLYWALK_QUERY_ROUTE_H
#define POLYWALK_QUERY_ROUTE_H

#include "query/src/access.h"

/* Added to the end at which a link is entered, to tell it from a side. */
#define PWK_VIA_LINK 0x80000000u

typedef struct pwk_crossing {
    uint32_t via; /* The side by which a polygon is left, or a link's end. */
    float along;  /* A guess at where the side is crossed, from 0 to 1. */
} pwk_crossing;

typedef PWK_ARRAY(pwk_crossing) pwk_crossings;

typedef struct pwk_route {
    pwk_spot start, end;
    pwk_crossings crossings;
} pwk_route;

/* One crossing in a tree of them, which a search or a walk grows. */
typedef struct pwk_trail_step {
    pwk_crossing crossing;
    uint32_t parent; /* PWK_NONE at a root, whose crossing means nothing. */
} pwk_trail_step;

typedef PWK_ARRAY(pwk_trail_step) pwk_trail;

static inline bool pwk_is_link(pwk_crossing crossing)
{
    return crossing.via & PWK_VIA_LINK;
}

static inline uint32_t pwk_entry_end(pwk_crossing crossing)
{
    return crossing.via & ~PWK_VIA_LINK;
}

static inline uint32_t pwk_polygon_beyond(const pwk_mesh *mesh, pwk_crossing crossing)
{
    return pwk_is_link(crossing) ? pwk_link_end(mesh, pwk_entry_end(crossing) ^ 1)->polygon
                                 : mesh->sides.items[crossing.via].neighbour;
}

/* The polygon that a route is in after so many crossings. */
static inline uint32_t pwk_route_polygon(const pwk_mesh *mesh, const pwk_route *route, uint32_t crossed)
{
    return crossed ? pwk_polygon_beyond(mesh, route->crossings.items[crossed - 1]) : route->start.polygon;
}

/* Two polygons on a seam can share several portals. Gives the next of them, which is usually `side` itself.
 */
static inline uint32_t pwk_parallel_portal(const pwk_mesh *mesh, uint32_t side)
{
    const pwk_mesh_side *sides = mesh->sides.items;
    uint32_t other = sides[side].next_portal;
    while (sides[other].neighbour != sides[side].neighbour) {
        other = sides[other].next_portal;
    }
    return other;
}

/* Appends the crossings that lead from a trail's root to one of its steps. */
pwk_status pwk_follow_trail(const pwk_trail *trail, uint32_t last, pwk_arena *arena,
                            pwk_crossings *crossings);

/* Finds the crossings between a path's polygons. Without waypoints, portals are taken before links. */
pwk_status pwk_route_through(const pwk_mesh *mesh, const pwk_path *path, pwk_arena *arena,
                             pwk_crossings *crossings);

#endif
