/* The working memory of queries, and the parts they are made of. */
#ifndef POLYWALK_QUERY_QUERY_H
#define POLYWALK_QUERY_QUERY_H

#include "query/src/mesh.h"

#include <polywalk/query.h>

/* What a search knows about one polygon. It holds only if `visit` is the query's. */
typedef struct pwk_node {
    uint32_t visit;
    uint32_t entry; /* The polygon's own side that the search came in by; PWK_NONE at the start. */
    pwk_point at;
    double cost;
    bool is_closed;
} pwk_node;

struct pwk_query {
    const pwk_mesh *mesh;
    pwk_arena *arena;
    pwk_node *nodes;
    uint32_t visit;
    pwk_keys open;
    pwk_indices pending;

    pwk_indices crossings; /* The sides by which the latest corridor leaves each polygon but its last. */
    PWK_ARRAY(pwk_polygon_id) polygons;
    PWK_ARRAY(pwk_vec3) points;
};

/* Forgets all nodes. */
void pwk_begin_visit(pwk_query *query);

/* Gives the defaults for NULL, and checks the rest. */
pwk_status pwk_resolve_options(const pwk_query_options *options, pwk_query_options *resolved);

/* Checks a caller's location, and moves it into its polygon. */
pwk_status pwk_spot_of(const pwk_mesh *mesh, pwk_location location, pwk_spot *spot);

static inline pwk_location pwk_location_of(const pwk_mesh *mesh, pwk_spot spot)
{
    return (pwk_location){pwk_to_world(mesh, spot.at, spot.y), pwk_id_of(spot.polygon)};
}

/* Its polygon is PWK_NONE if nothing is in reach. */
pwk_spot pwk_snap(const pwk_mesh *mesh, pwk_vec3 point, const pwk_query_options *options);

/* The point nearest to `point` on the island that `known` is on. */
pwk_spot pwk_nearest_on_island(const pwk_mesh *mesh, pwk_vec3 point, pwk_spot known);

/* Fills in the query's crossings and polygons, between two spots of one island. */
pwk_status pwk_search_corridor(pwk_query *query, pwk_spot start, pwk_spot goal);

/* Fills in the query's points from its crossings. */
pwk_status pwk_pull_string(pwk_query *query, pwk_spot start, pwk_spot goal);

#endif
