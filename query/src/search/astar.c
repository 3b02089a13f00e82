/* A* (Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost paths",
 * 1968) over points on portals. Each point is chosen as its portal is reached, where the estimated total cost
 * is least. PWK_ASTAR_FAST keeps the best point for each polygon. PWK_ASTAR_SAMPLED keeps one for each
 * portal, and also tries evenly spaced ones. */
#include "query/src/search/astar.h"

/* A portal, with the ALT bounds at its two ends. */
typedef struct bounded_portal {
    uint32_t edge;
    pwk_point a, b;
    double bound_a, bound_b;
} bounded_portal;

/* The root of the node that is being expanded, and the cost of its polygon. */
typedef struct parent_point {
    pwk_point at;
    double cost, weight;
    uint32_t step;
} parent_point;

static inline bounded_portal bound_portal(const pwk_search *search, uint32_t edge)
{
    const pwk_mesh_half_edge *start = &search->mesh->half_edges.items[edge];
    const pwk_mesh_half_edge *end = &search->mesh->half_edges.items[start->next];
    return (bounded_portal){edge, start->start, end->start, pwk_landmark_bound(search, start->vertex),
                            pwk_landmark_bound(search, end->vertex)};
}

/* Where the best path would cross a portal, from 0 to 1. It heads for the goal or its mirror image. Where the
 * ALT bound exceeds the straight line, it instead slants as steeply as that bound falls along the portal. */
static inline double best_along(pwk_point from, pwk_point goal, const bounded_portal *portal)
{
    const pwk_point along_edge = pwk_point_minus(portal->b, portal->a);
    const pwk_point offset = pwk_point_minus(from, portal->a);
    const pwk_point goal_offset = pwk_point_minus(goal, portal->a);
    const double length_squared = pwk_dot(along_edge, along_edge);
    const double before = fabs(pwk_cross(along_edge, offset));
    const double fall = portal->bound_a - portal->bound_b;
    const pwk_point headings[2] = {
        {pwk_dot(along_edge, pwk_point_minus(goal, from)),
         before + fabs(pwk_cross(along_edge, goal_offset)) + 1e-12},
        {fall, sqrt(PWK_MAX(length_squared - fall * fall, 0.002 * length_squared))}};
    const pwk_point heading = headings[portal->bound_a * portal->bound_a > pwk_dot(goal_offset, goal_offset)];
    return pwk_clamp_real(
        (pwk_dot(along_edge, offset) * heading.z + before * heading.x) / (heading.z * length_squared), 0, 1);
}

/* Opens a node at a point of a portal, unless its label already has a better total. */
static inline void relax_point(pwk_search *search, const parent_point *from, const bounded_portal *portal,
                               uint32_t label, double along, double bound, double heuristic_weight)
{
    const pwk_point at = pwk_point_between(portal->a, portal->b, along);
    const double cost = from->cost + from->weight * pwk_distance(from->at, at);
    const double straight = pwk_straight_bound(search, at);
    const double total = cost + heuristic_weight * PWK_MAX(straight, bound);
    const pwk_search_label *known = &search->labels.items[label];
    if ((known->stamp == search->stamp) & (total >= (double)known->total)) {
        return;
    }
    const pwk_mesh_half_edge *edge = &search->mesh->half_edges.items[portal->edge];
    pwk_set_label(search, label, cost, (float)PWK_MIN(total * 0.999999, 1e38));
    const pwk_search_node next = {.root = pwk_search_add_root(search, at, cost, label),
                                  .polygon = edge->neighbour,
                                  .edge = edge->twin,
                                  .step = pwk_search_add_step(search, from->step, portal->edge, (float)along),
                                  .kind = PWK_NODE_ASTAR};
    pwk_search_add_node(search, next, total);
}

static inline void cross_at_best_point(pwk_search *search, const parent_point *from, uint32_t edge)
{
    const bounded_portal portal = bound_portal(search, edge);
    const double along = best_along(from->at, search->goal.at, &portal);
    const uint32_t label = search->first_method_label + search->mesh->half_edges.items[edge].neighbour;
    relax_point(search, from, &portal, label, along,
                portal.bound_a + (portal.bound_b - portal.bound_a) * along, search->heuristic_weight);
}

/* The first sample is the best point of the range, and the others are spread evenly over it. */
static inline void relax_sample(pwk_search *search, const parent_point *from, const bounded_portal *portal,
                                uint32_t label, uint32_t sample, pwk_stretch range)
{
    const double length = (double)search->mesh->half_edges.items[portal->edge].length;
    const double along =
        sample == 0 ? pwk_clamp_real(best_along(from->at, search->goal.at, portal), range.low, range.high)
                    : range.low + (range.high - range.low) * (sample - 1) / (PWK_POINTS_ON_PORTAL - 2);
    const double bound = PWK_MAX(portal->bound_a - along * length, portal->bound_b - (1 - along) * length);
    relax_point(search, from, portal, label, along, bound, 1);
}

static void cross_at_samples(pwk_search *search, const parent_point *from, uint32_t edge)
{
    const bounded_portal portal = bound_portal(search, edge);
    for (uint32_t i = 0; i < PWK_POINTS_ON_PORTAL; i++) {
        relax_sample(search, from, &portal, search->first_method_label + edge * PWK_POINTS_ON_PORTAL + i, i,
                     (pwk_stretch){0, 1});
    }
}

/* ---- For wide agents ---- */

/* Where the agent's centre can cross a portal: its open stretch, without what is near a wall at either end.
 */
static pwk_stretch usable_stretch(const pwk_search *search, uint32_t edge, pwk_stretch open)
{
    const pwk_mesh_half_edge *record = &search->mesh->half_edges.items[edge];
    const double margin = PWK_MIN(search->filter.clearance / (double)record->length, 0.5);
    const double low = record->starts_at_corner ? margin : 0;
    const double high = search->mesh->half_edges.items[record->next].starts_at_corner ? 1 - margin : 1;
    return (pwk_stretch){pwk_within_stretch(open, low), pwk_within_stretch(open, high)};
}

static pwk_status cross_wide_at_best_point(pwk_search *search, const parent_point *from, uint32_t edge,
                                           pwk_stretch open)
{
    const bounded_portal portal = bound_portal(search, edge);
    const double along = pwk_within_stretch(open, best_along(from->at, search->goal.at, &portal));
    const pwk_polygon_part part = pwk_part_beyond(search->mesh, (pwk_crossing){edge, (float)along});
    uint32_t label = search->first_method_label + part.polygon;
    uint64_t key;
    PWK_TRY(pwk_find_part_key(&search->discs->gaps, part, &key));
    if (key != part.polygon) {
        PWK_TRY(pwk_find_keyed_label(search, key, &label));
    }
    relax_point(search, from, &portal, label, along,
                portal.bound_a + (portal.bound_b - portal.bound_a) * along, search->heuristic_weight);
    return PWK_OK;
}

static pwk_status cross_wide_at_samples(pwk_search *search, const parent_point *from, uint32_t edge,
                                        pwk_stretch open)
{
    const bounded_portal portal = bound_portal(search, edge);
    const pwk_stretch usable = usable_stretch(search, edge, open);
    for (uint32_t i = 0; i < PWK_POINTS_ON_PORTAL; i++) {
        uint32_t label = search->first_method_label + edge * PWK_POINTS_ON_PORTAL + i;
        if (open.low > 0) {
            PWK_TRY(
                pwk_find_keyed_label(search, pwk_key(label, (uint32_t)(open.low / PWK_PLACE_STEP)), &label));
        }
        relax_sample(search, from, &portal, label, i, usable);
    }
    return PWK_OK;
}

static pwk_status expand_wide(pwk_search *search, const pwk_search_node *node, const parent_point *from)
{
    const pwk_mesh_polygon *polygon = &search->mesh->polygons.items[node->polygon];
    pwk_part_outline exits;
    PWK_TRY(pwk_find_exits(search, node, &exits));
    for (uint32_t edge = polygon->first_edge; edge < polygon->end_edge; edge++) {
        const pwk_stretch open = pwk_stretch_of(&exits, edge);
        if (!pwk_has_length(open) || !pwk_search_may_cross(search, &search->mesh->half_edges.items[edge])) {
            continue;
        }
        if (search->method == PWK_ASTAR_SAMPLED) {
            PWK_TRY(cross_wide_at_samples(search, from, edge, open));
        } else if (edge != node->edge) {
            PWK_TRY(cross_wide_at_best_point(search, from, edge, open));
        }
    }
    return PWK_OK;
}

/* ---- Expanding ---- */

pwk_status pwk_expand_astar(pwk_search *search, const pwk_search_node *node)
{
    const pwk_mesh_half_edge *edges = search->mesh->half_edges.items;
    const pwk_mesh_polygon *polygon = &search->mesh->polygons.items[node->polygon];
    parent_point from = {search->roots.items[node->root].at, search->roots.items[node->root].cost, 1,
                         node->step};
    if (!search->filter.is_uniform) {
        PWK_TRY(pwk_weigh_polygon(&search->filter, node->polygon, &from.weight));
        from.weight /= search->filter.least_cost;
    }
    if (pwk_has_targets(search, node->polygon)) {
        PWK_TRY(pwk_search_try_targets(search, node, from.weight));
    }
    PWK_TRY(pwk_search_reserve(search, PWK_POINTS_ON_PORTAL * (polygon->end_edge - polygon->first_edge)));
    if (pwk_is_wide(&search->filter)) {
        return expand_wide(search, node, &from);
    }
    const bool is_fast = search->method == PWK_ASTAR_FAST;
    if (is_fast && node->edge != PWK_NONE) {
        for (uint32_t edge = edges[node->edge].next_portal; edge != node->edge;
             edge = edges[edge].next_portal) {
            if (pwk_search_may_cross(search, &edges[edge])) {
                cross_at_best_point(search, &from, edge);
            }
        }
        return PWK_OK;
    }
    /* With unequal costs, the best path may leave by the portal it came in by, after running along it on
     * cheap ground. */
    for (uint32_t edge = polygon->first_edge; edge < polygon->end_edge; edge++) {
        if (!pwk_search_may_cross(search, &edges[edge])) {
            continue;
        }
        if (is_fast) {
            cross_at_best_point(search, &from, edge);
        } else {
            cross_at_samples(search, &from, edge);
        }
    }
    return PWK_OK;
}
