/* Slow, plain answers about wide agents, from queries for the baked radius alone. */
#ifndef POLYWALK_TESTS_ROOM_H
#define POLYWALK_TESTS_ROOM_H

#include "tests/support/oracle.h"

/* An agent that is wider than its mesh was baked for. It must not be moved. */
typedef struct wide_agent {
    pwk_query *query;
    pwk_filter baked, filter; /* Without its radius, and with it. */
    pwk_query_options options;
    double clearance;
    double slack; /* By which arcs and rays may come too near. */
} wide_agent;

/* `filter` may be NULL. */
void make_wide(wide_agent *self, const pwk_mesh *mesh, pwk_query *query, const pwk_filter *filter,
               double clearance);

/* The distance from the mesh's walls, up to a little more than the clearance. */
double room_at(const wide_agent *self, pwk_location place);

/* The least of it along a straight walk, which must get through. */
double room_along(const wide_agent *self, pwk_location from, pwk_vec3 to);

/* From its first point with room on, a path keeps that room, and its legs pass the agent's raycast. Returns
 * that point's index, or the count if there is none. */
uint32_t assert_keeps_clear(const wide_agent *self, const pwk_path *path);

#define LATTICE_PITCH 0.15

typedef struct lattice {
    pwk_location *nodes;
    uint32_t count;
} lattice;

/* The points of a square lattice that can be reached from `start` by steps between points with this room. It
 * is for worlds of up to 60 across, and takes no links. Free the nodes. */
lattice flood_lattice(const wide_agent *self, pwk_location start, double room);

#endif
