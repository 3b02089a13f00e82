/* The polygons within a cost of a point, by Dijkstra's algorithm ("A note on two problems in connexion with
 * graphs", 1959). Each polygon is entered at the nearest point of its portal. */
#include "query/src/query.h"

#include <float.h>

static pwk_status push_arrival(pwk_query *query, const pwk_mesh_filter *filter, pwk_dijkstra_node arrival,
                               double limit)
{
    if (arrival.cost > limit ||
        (!pwk_is_wide(filter) && pwk_is_marked(&query->marks, arrival.part.polygon))) {
        return PWK_OK;
    }
    const uint64_t key =
        pwk_key(pwk_rank_of_float((float)PWK_MIN(arrival.cost, (double)FLT_MAX)), query->arrivals.count);
    PWK_TRY(PWK_PUSH(query->arena, query->arrivals, arrival));
    return pwk_heap_push(query->arena, &query->keys, key);
}

static pwk_status cross_portals(pwk_query *query, const pwk_mesh_filter *filter, pwk_dijkstra_node here,
                                double weight, double limit)
{
    const pwk_mesh *mesh = query->mesh;
    const pwk_mesh_polygon *polygon = &mesh->polygons.items[here.part.polygon];
    pwk_part_outline exits = {0};
    if (pwk_is_wide(filter)) {
        PWK_TRY(pwk_find_part_outline(&query->discs.gaps, here.part, &exits));
    }
    for (uint32_t edge = polygon->first_edge; edge < polygon->end_edge; edge++) {
        const pwk_stretch open = pwk_stretch_of(&exits, edge);
        if (pwk_has_length(open) && !pwk_is_wall(filter, edge)) {
            const pwk_line_segment portal = pwk_edge_segment(mesh, edge);
            const double along =
                pwk_clamp_real(pwk_nearest_fraction(here.part.at, portal.a, portal.b), open.low, open.high);
            pwk_polygon_part part =
                pwk_part_beyond(mesh, (pwk_crossing){edge, (float)pwk_within_stretch(open, along)});
            part.at = pwk_point_between(portal.a, portal.b, along);
            const double cost = here.cost + weight * pwk_distance(here.part.at, part.at);
            PWK_TRY(push_arrival(query, filter, (pwk_dijkstra_node){part, cost, here.part.polygon}, limit));
        }
    }
    return PWK_OK;
}

static pwk_status expand(pwk_query *query, const pwk_mesh_filter *filter, pwk_dijkstra_node here,
                         double limit)
{
    const pwk_mesh *mesh = query->mesh;
    const uint32_t polygon = here.part.polygon;
    double weight;
    PWK_TRY(pwk_polygon_cost(filter, polygon, &weight));
    PWK_TRY(cross_portals(query, filter, here, weight, limit));
    for (uint32_t end = mesh->polygons.items[polygon].first_link_end; end != PWK_NONE;
         end = pwk_next_link_end(mesh, end)) {
        bool can_take = pwk_allows_link(filter, end);
        if (can_take && pwk_is_wide(filter)) {
            PWK_TRY(pwk_can_take_link(&query->discs, here.part, end, &can_take));
        }
        if (can_take) {
            const double cost = here.cost + weight * pwk_distance(here.part.at, pwk_link_end(mesh, end)->at) +
                                pwk_link_cost(filter, end / 2);
            const pwk_polygon_part exit = pwk_part_at(*pwk_link_end(mesh, end ^ 1));
            PWK_TRY(push_arrival(query, filter, (pwk_dijkstra_node){exit, cost, polygon}, limit));
        }
    }
    return PWK_OK;
}

/* A wide agent may come to a polygon again, on the other side of a narrow gap. */
static pwk_status visit_part(pwk_query *query, pwk_polygon_part part, bool *is_new)
{
    uint64_t key;
    PWK_TRY(pwk_find_part_key(&query->discs.gaps, part, &key));
    *is_new = pwk_table_find(&query->visited_parts, key) == PWK_NONE;
    return pwk_table_put(query->arena, &query->visited_parts, key, 0);
}

/* A wide agent starts where it is led out to, at no cost. PWK_OFF_MESH if it fits nowhere. */
static pwk_status begin_wide(pwk_query *query, pwk_mesh_filter *filter, pwk_mesh_position *start)
{
    pwk_route *lead = &query->widening.approach;
    filter->exempt_polygon = PWK_NONE;
    lead->start = *start;
    PWK_TRY(pwk_lead_out(&query->discs.fitter, filter, HUGE_VAL, lead));
    *start = lead->end;
    pwk_table_clear(&query->visited_parts);
    return start->polygon == PWK_NONE ? PWK_OFF_MESH : pwk_use_gaps(&query->discs.gaps, filter, true);
}

pwk_status pwk_find_polygons_within_cost(pwk_query *query, pwk_location start, float max_cost,
                                         const pwk_filter *filter, pwk_reached *reached, uint32_t capacity,
                                         uint32_t *count)
{
    pwk_mesh_position position;
    pwk_mesh_filter resolved;
    PWK_TRY(pwk_check_buffer(reached, capacity, count));
    if (!(max_cost >= 0)) {
        return PWK_ERROR_COST;
    }
    PWK_TRY(pwk_resolve_start(query, start, filter, &position, &resolved));
    if (pwk_is_wide(&resolved)) {
        PWK_TRY(begin_wide(query, &resolved, &position));
    }
    const double limit = (double)max_cost / query->mesh->cell_size;
    PWK_TRY(pwk_marks_clear(query->mesh, query->arena, &query->marks));
    query->keys.count = query->arrivals.count = 0;
    PWK_TRY(push_arrival(query, &resolved, (pwk_dijkstra_node){pwk_part_at(position), 0, PWK_NONE}, limit));
    while (query->keys.count > 0) {
        const pwk_dijkstra_node here = query->arrivals.items[pwk_key_index(pwk_heap_pop(&query->keys))];
        const bool is_new_polygon = pwk_mark(&query->marks, here.part.polygon);
        bool is_new = is_new_polygon;
        if (pwk_is_wide(&resolved)) {
            PWK_TRY(visit_part(query, here.part, &is_new));
        }
        if (!is_new) {
            continue;
        }
        if (is_new_polygon && *count < capacity) {
            const pwk_polygon_id from =
                here.from == PWK_NONE ? (pwk_polygon_id){0} : pwk_id_of(query->mesh, here.from);
            reached[*count] =
                (pwk_reached){pwk_id_of(query->mesh, here.part.polygon), from,
                              (float)PWK_MIN(here.cost * query->mesh->cell_size, (double)FLT_MAX)};
        }
        *count += is_new_polygon;
        PWK_TRY(expand(query, &resolved, here, limit));
    }
    return pwk_buffer_status(capacity, *count);
}
