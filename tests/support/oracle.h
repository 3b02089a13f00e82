/* Slow, plain answers to compare queries with. They know the mesh only by its public inspection calls. */
#ifndef POLYWALK_TESTS_ORACLE_H
#define POLYWALK_TESTS_ORACLE_H

#include "tests/support/world.h"

typedef struct oracle_polygon {
    pwk_polygon_id id;
    pwk_polygon_info info;
    pwk_vec3 corners[32];
    pwk_portal *portals;
    bool is_allowed;
    uint32_t visit;
} oracle_polygon;

typedef struct oracle_node {
    pwk_location place;
    pwk_polygon_id beyond; /* For a sample on a portal, the other polygon that holds it. */
    double cost;
    bool is_done;
    uint32_t exit;    /* The node that a link leads to from here, or 0. */
    double link_cost; /* With the filter's cost. */
} oracle_node;

/* A copy of a world as it is now, with its filter. */
typedef struct oracle {
    const world *source;
    oracle_polygon *polygons;
    uint32_t polygon_count;
    oracle_polygon **by_id, **queue;
    uint32_t visit;
    oracle_node *nodes; /* The first is the start. */
    uint32_t node_count;
    uint32_t samples;
} oracle;

/* With no `samples` it searches a visibility graph, which is exact where all areas cost the same. Otherwise
 * it joins so many points on each portal, which comes down to the optimum for any costs. */
oracle oracle_create(const world *source, uint32_t samples);
void oracle_destroy(oracle *self);

/* Visits the allowed polygons that are joined to a place by portals within `reach` of a line from it. */
void oracle_spread(oracle *self, pwk_location from, pwk_vec3 to, double reach);
bool oracle_has_visited(const oracle *self, pwk_polygon_id polygon);

/* Whether a straight walk comes to a point, on any storey. */
bool oracle_can_walk(oracle *self, pwk_location from, pwk_vec3 to);

/* Dijkstra's algorithm. Then oracle_cost gives the cost to any goal, or infinity. */
void oracle_start_at(oracle *self, pwk_location start);
double oracle_cost(oracle *self, pwk_location goal);

/* Visits all that can be reached from a polygon, by links too. */
void oracle_flood(oracle *self, pwk_polygon_id start);

/* What snapping minimises: the distance to the polygon, with up to half the agent's height left out. */
double oracle_gap(const oracle *self, const oracle_polygon *polygon, pwk_vec3 point);
double snap_gap(const pwk_mesh *mesh, pwk_vec3 a, pwk_vec3 b);

/* Both in plan. */
pwk_vec3 nearest_in_polygon(const oracle_polygon *polygon, pwk_vec3 point);
double distance_to_segment(pwk_vec3 point, pwk_vec3 a, pwk_vec3 b);

#endif
