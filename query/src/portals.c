/* A* over points on the portals (Hart, Nilsson and Raphael, 1968). The first point on each is chosen as it
 * is reached, where the way on looks best; the others, if any, are spread evenly. */
#include "query/src/search.h"

#define WT 1.0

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
    const double by_landmarks = search->method == PWK_BY_PORTALS
                                    ? portal->bound_a + (portal->bound_b - portal->bound_a) * along
                                    : PWK_MAX(portal->bound_a - along * portal->length,
                                              portal->bound_b - (1 - along) * portal->length);
    const double straight = pwk_straight_bound(search, at);
    return (approach){along, cost, cost + WT*PWK_MAX(straight, by_landmarks)};
}

/* Where the straight line to the goal, or its reflection, meets the portal's line. */
static inline double along_towards(pwk_point from, pwk_point goal, const gate *portal)
{
    const double before = fabs(pwk_turn(portal->a, portal->b, from));
    const double after = fabs(pwk_turn(portal->a, portal->b, goal));
    return pwk_nearest_fraction(pwk_point_between(from, goal, before > 0 ? before / (before + after) : 0),
                                portal->a, portal->b);
}

/* Where a way that goes on as steeply as the landmarks' bound falls along the portal would meet it. */
static inline double along_gradient(pwk_point from, const gate *portal)
{
    const pwk_point edge = pwk_point_minus(portal->b, portal->a);
    const pwk_point offset = pwk_point_minus(from, portal->a);
    const double sine = pwk_clamp_real((portal->bound_a - portal->bound_b) / portal->length, -0.999, 0.999);
    const double slide = fabs(pwk_cross(edge, offset)) * sine / sqrt(1 - sine * sine);
    return pwk_clamp_real((pwk_dot(edge, offset) + slide) / (portal->length * portal->length), 0, 1);
}

static inline void enter(pwk_search *search, const pwk_node *node, const gate *portal, uint32_t label, approach way)
{
    if ((pwk_label_cost(search, label) < (double)INFINITY) & (way.total >= (double)search->labels.items[label].total)) {
        return;
    }
    const pwk_mesh_side *side = &search->mesh->sides.items[portal->side];
    pwk_set_label(search, label, way.cost, (float)PWK_MIN(way.total * 0.999999, 1e38));
    const pwk_node next = {.root = pwk_search_add_root(search, pwk_point_between(portal->a, portal->b, way.along), way.cost, label),
                           .polygon = side->neighbour,
                           .side = side->twin,
                           .step = pwk_search_add_step(search, node->step, portal->side, (float)way.along),
                           .kind = PWK_NODE_POINT};
    pwk_search_add_node(search, next, way.total);
}

static inline double bound_at(const pwk_search *search, uint32_t side)
{
    const double bound = pwk_landmark_bound(search, search->mesh->sides.items[side].vertex);
    return PWK_MAX(bound, 0);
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
    const bool is_winding = portal.bound_a * portal.bound_a > pwk_distance_squared(portal.a, search->goal.at);
    const double along =
        is_winding ? along_gradient(from.at, &portal) : along_towards(from.at, search->goal.at, &portal);
    const uint32_t count = search->method == PWK_BY_PORTALS ? 1 : PWK_POINTS_ON_PORTAL;
    for (uint32_t i = 0; i < count; i++) {
        const approach way = approach_at(search, &from, weight, &portal,
                                         i == 0 ? along : (double)(i - 1) / (PWK_POINTS_ON_PORTAL - 2));
        enter(search, node, &portal, search->first_own_label + side * count + i, way);
    }
}

pwk_status pwk_expand_portals(pwk_search *search, pwk_node node)
{
    const pwk_mesh *mesh = search->mesh;
    const pwk_mesh_polygon *polygon = &mesh->polygons[node.polygon];
    double weight;
    PWK_TRY(pwk_polygon_cost(&search->access, node.polygon, &weight));
    weight /= search->access.least_cost;
    if (pwk_has_targets(search, node.polygon)) {
        PWK_TRY(pwk_search_try_targets(search, &node, weight));
    }
    PWK_TRY(pwk_search_reserve(search, PWK_POINTS_ON_PORTAL * (polygon->end_side - polygon->first_side)));
    for (uint32_t side = polygon->first_side; side < polygon->end_side; side++) {
        /* With unequal costs, the best way may go back out, having run along cheap ground by the portal. */
        const bool is_back = side == node.side && search->method == PWK_BY_PORTALS;
        if (!is_back && pwk_search_may_cross(search, &mesh->sides.items[side])) {
            cross(search, &node, weight, side);
        }
    }
    return PWK_OK;
}
