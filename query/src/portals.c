/* A* over points on the portals (Hart, Nilsson and Raphael, 1968). A point is chosen as a portal is
 * reached, where the way on looks best. The fast search keeps the best for each polygon; the careful one
 * keeps one for each portal, and tries evenly spread ones too. */
#include "query/src/search.h"

/* A portal, with the bounds on the way from its two ends to the goal. */
typedef struct gate {
    uint32_t side;
    pwk_point a, b;
    double bound_a, bound_b;
} gate;

/* Where a node stands, and what it costs to walk on from there. */
typedef struct stance {
    pwk_point at;
    double cost, weight;
    uint32_t step;
} stance;

static inline gate gate_at(const pwk_search *search, uint32_t side)
{
    const pwk_mesh_side *start = &search->mesh->sides.items[side];
    const pwk_mesh_side *end = &search->mesh->sides.items[start->next];
    return (gate){side, pwk_plan_of(start->start), pwk_plan_of(end->start),
                  pwk_landmark_bound(search, start->vertex), pwk_landmark_bound(search, end->vertex)};
}

/* Where the best way on would cross a portal. That heads for the goal or its reflection; but where the
 * landmarks know of a longer way, it slants as steeply as their bound falls along the portal. */
static inline double best_along(pwk_point from, pwk_point goal, const gate *portal)
{
    const pwk_point edge = pwk_point_minus(portal->b, portal->a);
    const pwk_point offset = pwk_point_minus(from, portal->a);
    const pwk_point goal_offset = pwk_point_minus(goal, portal->a);
    const double length_squared = pwk_dot(edge, edge);
    const double before = fabs(pwk_cross(edge, offset));
    const double fall = portal->bound_a - portal->bound_b;
    const pwk_point headings[2] = {
        {pwk_dot(edge, pwk_point_minus(goal, from)), before + fabs(pwk_cross(edge, goal_offset)) + 1e-12},
        {fall, sqrt(PWK_MAX(length_squared - fall * fall, 0.002 * length_squared))}};
    const pwk_point heading = headings[portal->bound_a * portal->bound_a > pwk_dot(goal_offset, goal_offset)];
    return pwk_clamp_real(
        (pwk_dot(edge, offset) * heading.z + before * heading.x) / (heading.z * length_squared), 0, 1);
}

/* Queues the way to a point of a portal, unless its label knows a better one. */
static inline void enter(pwk_search *search, const stance *from, const gate *portal, uint32_t label,
                         double along, double bound, double eagerness)
{
    const pwk_point at = pwk_point_between(portal->a, portal->b, along);
    const double cost = from->cost + from->weight * pwk_distance(from->at, at);
    const double straight = pwk_straight_bound(search, at);
    const double total = cost + eagerness * PWK_MAX(straight, bound);
    const pwk_label *known = &search->labels.items[label];
    if ((known->stamp == search->stamp) & (total >= (double)known->total)) {
        return;
    }
    const pwk_mesh_side *side = &search->mesh->sides.items[portal->side];
    pwk_set_label(search, label, cost, (float)PWK_MIN(total * 0.999999, 1e38));
    const pwk_node next = {.root = pwk_search_add_root(search, at, cost, label),
                           .polygon = side->neighbour,
                           .side = side->twin,
                           .step = pwk_search_add_step(search, from->step, portal->side, (float)along),
                           .kind = PWK_NODE_POINT};
    pwk_search_add_node(search, next, total);
}

static inline void cross_quickly(pwk_search *search, const stance *from, uint32_t side)
{
    const gate portal = gate_at(search, side);
    const double along = best_along(from->at, search->goal.at, &portal);
    const uint32_t label = search->first_own_label + search->mesh->sides.items[side].neighbour;
    enter(search, from, &portal, label, along, portal.bound_a + (portal.bound_b - portal.bound_a) * along,
          search->eagerness);
}

static void cross_carefully(pwk_search *search, const stance *from, uint32_t side)
{
    const gate portal = gate_at(search, side);
    const double length = (double)search->mesh->sides.items[side].length;
    for (uint32_t i = 0; i < PWK_POINTS_ON_PORTAL; i++) {
        const double along = i == 0 ? best_along(from->at, search->goal.at, &portal)
                                    : (double)(i - 1) / (PWK_POINTS_ON_PORTAL - 2);
        const double bound = PWK_MAX(portal.bound_a - along * length, portal.bound_b - (1 - along) * length);
        enter(search, from, &portal, search->first_own_label + side * PWK_POINTS_ON_PORTAL + i, along, bound,
              1);
    }
}

pwk_status pwk_expand_portals(pwk_search *search, const pwk_node *node)
{
    const pwk_mesh_side *sides = search->mesh->sides.items;
    const pwk_mesh_polygon *polygon = &search->mesh->polygons.items[node->polygon];
    stance from = {search->roots.items[node->root].at, search->roots.items[node->root].cost, 1, node->step};
    if (!search->access.is_uniform) {
        PWK_TRY(pwk_weigh_polygon(&search->access, node->polygon, &from.weight));
        from.weight /= search->access.least_cost;
    }
    if (pwk_has_targets(search, node->polygon)) {
        PWK_TRY(pwk_search_try_targets(search, node, from.weight));
    }
    PWK_TRY(pwk_search_reserve(search, PWK_POINTS_ON_PORTAL * (polygon->end_side - polygon->first_side)));
    const bool is_quick = search->method == PWK_BY_PORTALS;
    if (is_quick && node->side != PWK_NONE) {
        for (uint32_t side = sides[node->side].next_portal; side != node->side;
             side = sides[side].next_portal) {
            if (pwk_search_may_cross(search, &sides[side])) {
                cross_quickly(search, &from, side);
            }
        }
        return PWK_OK;
    }
    /* With unequal costs, the best way may go back out, having run along cheap ground by the portal. */
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        if (pwk_search_may_cross(search, &sides[side])) {
            (is_quick ? cross_quickly : cross_carefully)(search, &from, side);
        }
    }
    return PWK_OK;
}
