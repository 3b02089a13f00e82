/* A* over points on the portals (Hart, Nilsson and Raphael, 1968). A point is chosen as a portal is
 * reached, where the way on looks best. The fast search keeps the best for each polygon; the careful one
 * keeps one for each portal, and tries evenly spread ones too. */
#include "query/src/search.h"

/* The fast search trusts its estimate this much more than it should. That spares it the many ways that are
 * nearly as good as the best, and its own overstated costs hide most of the loss. */
#define EAGERNESS 1.1

/* A portal, with the bounds on the way from its two ends to the goal. */
typedef struct gate {
    uint32_t side;
    pwk_point a, b;
    double length;
    double bound_a, bound_b;
} gate;

/* A way from the node at hand to a point of a gate. */
typedef struct approach {
    double along, cost, total;
} approach;

static inline approach approach_at(const pwk_search *search, const pwk_root *from, double weight,
                                   const gate *portal, double along)
{
    const pwk_point at = pwk_point_between(portal->a, portal->b, along);
    const double cost = from->cost + weight * pwk_distance(from->at, at);
    const double straight = pwk_straight_bound(search, at);
    if (search->method == PWK_BY_PORTALS) {
        const double estimate = portal->bound_a + (portal->bound_b - portal->bound_a) * along;
        return (approach){along, cost, cost + EAGERNESS * PWK_MAX(straight, estimate)};
    }
    const double bound =
        PWK_MAX(portal->bound_a - along * portal->length, portal->bound_b - (1 - along) * portal->length);
    return (approach){along, cost, cost + PWK_MAX(straight, bound)};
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

static inline void enter(pwk_search *search, const pwk_node *node, const gate *portal, uint32_t label,
                         approach way)
{
    if ((pwk_label_cost(search, label) < (double)INFINITY) &
        (way.total >= (double)search->labels.items[label].total)) {
        return;
    }
    const pwk_mesh_side *side = &search->mesh->sides.items[portal->side];
    pwk_set_label(search, label, way.cost, (float)PWK_MIN(way.total * 0.999999, 1e38));
    const pwk_node next = {.root = pwk_search_add_root(
                               search, pwk_point_between(portal->a, portal->b, way.along), way.cost, label),
                           .polygon = side->neighbour,
                           .side = side->twin,
                           .step = pwk_search_add_step(search, node->step, portal->side, (float)way.along),
                           .kind = PWK_NODE_POINT};
    pwk_search_add_node(search, next, way.total);
}

static inline double bound_at(const pwk_search *search, uint32_t side)
{
    return pwk_landmark_bound(search, search->mesh->sides.items[side].vertex);
}

static inline void cross(pwk_search *search, const pwk_node *node, double weight, uint32_t side)
{
    const pwk_mesh *mesh = search->mesh;
    const pwk_root from = search->roots.items[node->root];
    const gate portal = {side,
                         pwk_side_from(mesh, side),
                         pwk_side_to(mesh, side),
                         (double)mesh->sides.items[side].length,
                         bound_at(search, side),
                         bound_at(search, mesh->sides.items[side].next)};
    const double along = best_along(from.at, search->goal.at, &portal);
    if (search->method == PWK_BY_PORTALS) {
        enter(search, node, &portal, search->first_own_label + mesh->sides.items[side].neighbour,
              approach_at(search, &from, weight, &portal, along));
        return;
    }
    for (uint32_t i = 0; i < PWK_POINTS_ON_PORTAL; i++) {
        const approach way = approach_at(search, &from, weight, &portal,
                                         i == 0 ? along : (double)(i - 1) / (PWK_POINTS_ON_PORTAL - 2));
        enter(search, node, &portal, search->first_own_label + side * PWK_POINTS_ON_PORTAL + i, way);
    }
}

pwk_status pwk_expand_portals(pwk_search *search, const pwk_node *node)
{
    const pwk_mesh *mesh = search->mesh;
    const pwk_mesh_polygon *polygon = &mesh->polygons[node->polygon];
    double weight;
    PWK_TRY(pwk_polygon_cost(&search->access, node->polygon, &weight));
    weight /= search->access.least_cost;
    if (pwk_has_targets(search, node->polygon)) {
        PWK_TRY(pwk_search_try_targets(search, node, weight));
    }
    PWK_TRY(pwk_search_reserve(search, PWK_POINTS_ON_PORTAL * (polygon->end_side - polygon->first_side)));
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        /* With unequal costs, the best way may go back out, having run along cheap ground by the portal. */
        const bool is_back = side == node->side && search->method == PWK_BY_PORTALS;
        if (!is_back && pwk_search_may_cross(search, &mesh->sides.items[side])) {
            cross(search, node, weight, side);
        }
    }
    return PWK_OK;
}
