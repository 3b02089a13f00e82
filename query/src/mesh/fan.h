/* The polygons round a vertex, between the two walls that meet there. Forbidden ground counts as wall. */
#ifndef POLYWALK_QUERY_MESH_FAN_H
#define POLYWALK_QUERY_MESH_FAN_H

#include "query/src/mesh/filter.h"

/* The angle that the ground covers round a vertex. */
typedef enum pwk_fan_span {
    PWK_UP_TO_HALF_A_TURN,
    PWK_OVER_HALF_A_TURN,
    PWK_A_TURN_OR_MORE /* Steep ground can wind over itself. */
} pwk_fan_span;

typedef struct pwk_fan {
    uint32_t leaving, arriving; /* The walls from and to the vertex; PWK_NONE if the ground goes all round. */
    pwk_fan_span span;
} pwk_fan;

static inline bool pwk_is_wall(const pwk_mesh_filter *filter, uint32_t edge)
{
    return !pwk_allows(filter, filter->mesh->half_edges.items[edge].neighbour);
}

/* The fan at the start of a half-edge. */
pwk_fan pwk_fan_at(const pwk_mesh_filter *filter, uint32_t edge);

/* Whether no wall meets the start of a half-edge. */
static inline bool pwk_is_in_the_open(const pwk_mesh_filter *filter, uint32_t edge)
{
    return !filter->mesh->half_edges.items[edge].starts_at_corner &&
           pwk_fan_at(filter, edge).leaving == PWK_NONE;
}

#endif
