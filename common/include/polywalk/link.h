/* Off-mesh links: ladders, jumps, lifts and teleporters. */
#ifndef POLYWALK_LINK_H
#define POLYWALK_LINK_H

#include <polywalk/area.h>
#include <polywalk/geometry.h>

#include <stdbool.h>

/* Each end snaps to ground within the agent's height sideways, and twice that up or down. */
typedef struct pwk_link {
    pwk_vec3 start, end;
    /* As many world units of walking as it is worth, before the filter's cost for its area; 0 or more.
     * [PWK_AUTOMATIC: the distance between its ends] */
    float cost;
    pwk_area area;    /* [PWK_AREA_JUMP] */
    bool two_way;     /* [true] */
    uint64_t user_id; /* Yours; paths hand it back. [0] */
} pwk_link;

/* Names a link of one mesh, and never a later one. A value of zero is none. */
typedef struct pwk_link_id {
    uint64_t value;
} pwk_link_id;

/* A link between two points, with the defaults given in brackets. */
PWK_API pwk_link pwk_link_default(pwk_vec3 start, pwk_vec3 end);

#endif
