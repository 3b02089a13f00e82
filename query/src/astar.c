/* A* over polygons (Hart, Nilsson and Raphael, 1968). Each is entered where the portal comes nearest to
 * the straight line to the goal, which judges long portals far better than their midpoints do. */
#include "query/src/query.h"

static pwk_point crossing_point(pwk_point from, pwk_point goal, pwk_point a, pwk_point b)
{
    const double before = fabs(pwk_turn(a, b, from));
    const double after = fabs(pwk_turn(a, b, goal));
    const pwk_point meeting = pwk_point_between(from, goal, before > 0 ? before / (before + after) : 0);
    return pwk_nearest_on_segment(meeting, a, b);
}

static pwk_status expand(pwk_query *query, uint32_t polygon, pwk_spot goal)
{
    const pwk_mesh *mesh = query->mesh;
    const pwk_node here = query->nodes[polygon];
    for (uint32_t side = mesh->polygons[polygon].first_side; side < mesh->polygons[polygon].end_side;
         side++) {
        const uint32_t neighbour = mesh->sides.items[side].neighbour;
        if (neighbour == PWK_NONE) {
            continue;
        }
        pwk_node *node = &query->nodes[neighbour];
        const bool is_known = node->visit == query->visit;
        if (is_known && node->is_closed) {
            continue;
        }
        const pwk_point at =
            crossing_point(here.at, goal.at, pwk_side_from(mesh, side), pwk_side_to(mesh, side));
        const double cost = here.cost + pwk_distance(here.at, at);
        const double total = cost + pwk_distance(at, goal.at);
        if (!is_known || total < node->cost + pwk_distance(node->at, goal.at)) {
            *node = (pwk_node){
                .visit = query->visit, .entry = mesh->sides.items[side].twin, .at = at, .cost = cost};
            PWK_TRY(pwk_heap_push(query->arena, &query->open,
                                  pwk_key(pwk_rank_of_float((float)total), neighbour)));
        }
    }
    return PWK_OK;
}

static pwk_status trace_back(pwk_query *query, uint32_t last)
{
    const pwk_mesh_side *sides = query->mesh->sides.items;
    uint32_t count = 0;
    for (uint32_t at = last; query->nodes[at].entry != PWK_NONE;
         at = sides[query->nodes[at].entry].neighbour) {
        count++;
    }
    query->crossings.count = query->polygons.count = 0;
    PWK_TRY(PWK_RESERVE(query->arena, query->crossings, count));
    PWK_TRY(PWK_RESERVE(query->arena, query->polygons, count + 1));
    query->crossings.count = count;
    query->polygons.count = count + 1;
    query->polygons.items[count] = pwk_id_of(last);
    for (uint32_t at = last; count-- > 0;) {
        const pwk_mesh_side *entry = &sides[query->nodes[at].entry];
        at = entry->neighbour;
        query->crossings.items[count] = entry->twin;
        query->polygons.items[count] = pwk_id_of(at);
    }
    return PWK_OK;
}

pwk_status pwk_search_corridor(pwk_query *query, pwk_spot start, pwk_spot goal)
{
    pwk_begin_visit(query);
    query->nodes[start.polygon] = (pwk_node){.visit = query->visit, .entry = PWK_NONE, .at = start.at};
    query->open.count = 0;
    PWK_TRY(pwk_heap_push(query->arena, &query->open, pwk_key(0, start.polygon)));
    while (query->open.count > 0) {
        const uint32_t polygon = pwk_key_index(pwk_heap_pop(&query->open));
        if (polygon == goal.polygon) {
            return trace_back(query, polygon);
        }
        if (!query->nodes[polygon].is_closed) {
            query->nodes[polygon].is_closed = true;
            PWK_TRY(expand(query, polygon, goal));
        }
    }
    return PWK_ERROR_INTERNAL;
}
