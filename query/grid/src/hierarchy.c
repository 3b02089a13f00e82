/* HPA* (Botea, Mueller and Schaeffer, 2004). It joins both ends to their clusters' entrances, searches from
 * entrance to entrance, and refines the result with short runs of A*.
 *
 * Each run aims a few clusters ahead, and only the first part of its path is kept. The way thus need not pass
 * through the entrances, which removes most of the detours that they would cause. */
#include "query/grid/src/query.h"

enum {
    STOPS_AT_ONCE = 2
};

/* Of each run's path. */
#define KEPT_SHARE 0.7

/* Ways through entrances are a little longer than the estimate takes them to be. */
#define EAGERNESS 1.03

static const pwk_cluster *cluster_at(const pwk_grid_query *query, pwk_cell cell)
{
    return &query->layer->clusters[pwk_square_holding(&query->layer->cluster_map, cell)];
}

static pwk_cell_box cluster_box_at(const pwk_grid_query *query, pwk_cell cell)
{
    const pwk_squares *squares = &query->layer->cluster_map;
    return pwk_square_box(query->grid, squares, pwk_square_holding(squares, cell));
}

/* Searches count in the terrain's weights, and the tables in the layer's. */
static double table_unit(const pwk_grid_query *query)
{
    return query->terrain.is_uniform ? (double)query->layer->least_weight : 1;
}

/* ---- Joining the ends ---- */

static pwk_status flood_cluster(pwk_grid_query *query, pwk_cell cell, float *costs, uint32_t *budget)
{
    const pwk_status status = pwk_run_astar(&query->frontier, &query->terrain, NULL, budget);
    PWK_TRY(status == PWK_PARTIAL ? PWK_OK : status);
    const pwk_cluster *cluster = cluster_at(query, cell);
    for (uint32_t i = 0; i < cluster->count; i++) {
        costs[i] = (float)(table_unit(query) *
                           pwk_settled_cost(&query->frontier, pwk_unpack_cell(cluster->entrances[i])));
    }
    return PWK_OK;
}

pwk_status pwk_begin_hierarchy(pwk_grid_query *query)
{
    query->phase = PWK_PHASE_LEAVING;
    const pwk_cell start = query->errand.start_cell;
    return pwk_begin_flood(&query->frontier, cluster_box_at(query, start), start);
}

static pwk_status leave(pwk_grid_query *query, uint32_t *budget)
{
    PWK_TRY(flood_cluster(query, query->errand.start_cell, query->hierarchy.from_start, budget));
    query->hierarchy.direct = pwk_box_holds(query->frontier.box, query->end)
                                  ? table_unit(query) * pwk_settled_cost(&query->frontier, query->end)
                                  : HUGE_VAL;
    query->phase = PWK_PHASE_ARRIVING;
    return pwk_begin_flood(&query->frontier, cluster_box_at(query, query->end), query->end);
}

static pwk_status arrive(pwk_grid_query *query, uint32_t *budget)
{
    PWK_TRY(flood_cluster(query, query->end, query->hierarchy.to_goal, budget));
    query->phase = PWK_PHASE_CROSSING;
    return pwk_frontier_begin(&query->frontier, query->grid->box, query->errand.start_cell, query->end,
                              EAGERNESS * (double)query->layer->least_weight);
}

/* ---- From cluster to cluster ---- */

/* Offers the cells just beyond the entrances, so that crossing a cluster and its border is one step. */
static void offer_exits(pwk_grid_query *query, pwk_cell cell, double cost, const float *costs)
{
    const pwk_cluster *cluster = cluster_at(query, cell);
    const double half = table_unit(query) / 2;
    for (uint32_t i = 0; i < cluster->count; i++) {
        const pwk_cell inside = pwk_unpack_cell(cluster->entrances[i]);
        uint32_t exits = costs[i] < INFINITY ? cluster->entrances[i] >> PWK_PACKED_BITS : 0;
        for (; exits; exits &= exits - 1) {
            const pwk_cell outside = pwk_cell_after(inside, pwk_lowest_bit(exits));
            const double step =
                half * (pwk_weight_at(&query->terrain, inside) + pwk_weight_at(&query->terrain, outside));
            pwk_offer_cell(&query->frontier, outside, cost + (double)costs[i] + step, cell, 0);
        }
    }
}

static pwk_status cross_cluster(pwk_grid_query *query, pwk_cell cell, const pwk_visit *visit)
{
    const pwk_cluster *cluster = cluster_at(query, cell);
    const float *costs = query->hierarchy.from_start;
    double to_goal = query->hierarchy.direct;
    if (pwk_arrival_of(visit) != PWK_NO_ARRIVAL) {
        uint32_t own = 0;
        while (!pwk_is_same_cell(pwk_unpack_cell(cluster->entrances[own]), cell)) {
            own++;
        }
        costs = &cluster->costs[own * cluster->count];
        to_goal =
            (double)(cluster == cluster_at(query, query->end) ? query->hierarchy.to_goal[own] : INFINITY);
    }
    PWK_TRY(pwk_frontier_reserve(&query->frontier, 4 * cluster->count + 1));
    offer_exits(query, cell, visit->cost, costs);
    if (to_goal < HUGE_VAL) {
        pwk_offer_cell(&query->frontier, query->end, visit->cost + to_goal, cell, 0);
    }
    return PWK_OK;
}

/* From the goal back to the start. */
static pwk_status list_stops(pwk_grid_query *query)
{
    pwk_cells *stops = &query->hierarchy.stops;
    stops->count = 0;
    for (pwk_cell cell = query->end;;) {
        PWK_TRY(PWK_PUSH(query->arena, *stops, cell));
        const pwk_visit *visit = pwk_visit_of(&query->frontier, cell);
        if (pwk_arrival_of(visit) == PWK_NO_ARRIVAL) {
            return PWK_OK;
        }
        cell = pwk_unpack_cell(visit->parent);
    }
}

/* ---- Refining ---- */

/* `box` holds a way from `from` to the present target, and grows to hold one to the next. */
static pwk_status aim_ahead(pwk_grid_query *query, pwk_cell from, pwk_cell_box box)
{
    pwk_hierarchy_search *self = &query->hierarchy;
    /* On a short way, a detour to the nearest entrance would be much of the whole. */
    const bool is_near = pwk_open_distance(from, query->end, 0) <= query->layer->cluster_map.size;
    for (int i = 0; (i < STOPS_AT_ONCE || is_near) && self->target > 0; i++) {
        box = pwk_box_round(box, cluster_box_at(query, self->stops.items[self->target--]));
    }
    /* The room to spare also takes in the target, which lies just beyond the last of those clusters. */
    const int32_t room = query->layer->cluster_map.size / 2;
    return pwk_frontier_begin(&query->frontier,
                              pwk_box_within(query->grid->box, pwk_box_grown(box, room, room)), from,
                              self->stops.items[self->target], query->terrain.least_weight);
}

static pwk_status cross(pwk_grid_query *query, uint32_t *budget)
{
    for (pwk_cell cell; *budget > 0;) {
        --*budget;
        const pwk_visit *visit = pwk_take_cell(&query->frontier, &cell);
        if (!visit) {
            return PWK_ERROR_INTERNAL; /* The islands have said that there is a way. */
        }
        if (pwk_is_same_cell(cell, query->end)) {
            const pwk_cell start = query->errand.start_cell;
            PWK_TRY(list_stops(query));
            query->phase = PWK_PHASE_REFINING;
            query->hierarchy.target = query->hierarchy.stops.count - 1;
            return aim_ahead(query, start, (pwk_cell_box){start, start});
        }
        PWK_TRY(cross_cluster(query, cell, visit));
    }
    return PWK_OUT_OF_BUDGET;
}

static pwk_status refine(pwk_grid_query *query, uint32_t *budget)
{
    const pwk_frontier *frontier = &query->frontier;
    const pwk_status status = pwk_run_astar(&query->frontier, &query->terrain, NULL, budget);
    PWK_TRY(status == PWK_PARTIAL ? PWK_ERROR_INTERNAL : status);
    pwk_cell last = frontier->goal;
    if (query->hierarchy.target == 0) {
        PWK_TRY(pwk_trace_bends(query, last));
        return pwk_draw_line(query);
    }
    const double kept_cost = KEPT_SHARE * pwk_visit_of(frontier, last)->cost;
    pwk_cell_box rest = {last, last};
    while (pwk_visit_of(frontier, last)->cost > kept_cost) {
        last = pwk_unpack_cell(pwk_visit_of(frontier, last)->parent);
        rest = pwk_box_round(rest, (pwk_cell_box){last, last});
    }
    PWK_TRY(pwk_trace_bends(query, last));
    return aim_ahead(query, last, rest);
}

pwk_status pwk_continue_hierarchy(pwk_grid_query *query, uint32_t *budget)
{
    switch (query->phase) {
    case PWK_PHASE_LEAVING:
        return leave(query, budget);
    case PWK_PHASE_ARRIVING:
        return arrive(query, budget);
    case PWK_PHASE_CROSSING:
        return cross(query, budget);
    default:
        return refine(query, budget);
    }
}
