/* The exact search. It looks from a root through the portals, in ever narrower windows, and makes a new
 * root of each corner it sees (Cui, Harabor and Grastien, "Compromise-free pathfinding on a navigation
 * mesh", 2017). A window is dropped once an end of its portal is a better way to all of it (Xin and Wang,
 * "Improving Chen and Han's algorithm on the discrete geodesic problem", 2009).
 *
 * A window is bounded by the directions to two vertices, never by computed points, and only passes portals
 * that strictly face its root. So it cannot come back to a polygon, whatever slivers there are. */
#include "query/src/search.h"

/* Cells by which a way must be shorter to count as better. */
#define IMPROVEMENT 1e-7

/* A vertex as a root sees it. */
typedef struct post {
    pwk_point offset;
    double past_right, before_left; /* Not negative if it is within that limit of the view. */
} post;

/* Where a filter forbids polygons, they part the ground round a vertex like walls, and make corners. */
static uint32_t find_filtered_label(const pwk_search *search, uint32_t first, bool *is_corner)
{
    const pwk_mesh_side *sides = search->mesh->sides.items;
    uint32_t side = first;
    do {
        if (!pwk_allows(&search->access, sides[side].neighbour)) {
            *is_corner = true;
            return search->first_own_label + side;
        }
        side = sides[sides[side].twin].next;
    } while (side != first);
    return sides[first].vertex;
}

static inline uint32_t find_label(const pwk_search *search, uint32_t side, bool *is_corner)
{
    const uint32_t vertex = search->mesh->sides.items[side].vertex;
    *is_corner = search->mesh->sides.items[side].starts_at_corner;
    return search->access.restricts ? find_filtered_label(search, side, is_corner) : vertex;
}

static inline post sight(const pwk_search *search, const pwk_node *view, pwk_point eye, uint32_t side)
{
    const pwk_point offset = pwk_point_minus(pwk_side_from(search->mesh, side), eye);
    return (post){.offset = offset,
                  .past_right = pwk_cross(view->right, offset),
                  .before_left = pwk_cross(offset, view->left)};
}

static inline bool is_seen(const post *vertex)
{
    return (vertex->past_right >= -PWK_SIGHT_TOLERANCE) & (vertex->before_left >= -PWK_SIGHT_TOLERANCE);
}

/* Queues a look round a corner, on whichever hand it hides ground: where both its walls lie. */
static inline void reach_corner(pwk_search *search, const pwk_node *view, uint32_t side, uint32_t label,
                                pwk_point line, double cost)
{
    const uint32_t vertex = search->mesh->sides.items[side].vertex;
    bool hides_left = true;
    bool hides_right = true;
    for (uint32_t i = 0; i < 2 && label == vertex; i++) {
        const pwk_corner_walls *walls = &search->mesh->vertices.items[vertex].walls;
        const double turn = pwk_cross(line, (pwk_point){(double)walls->x[i], (double)walls->z[i]});
        hides_left &= turn >= -PWK_SIGHT_TOLERANCE;
        hides_right &= turn <= PWK_SIGHT_TOLERANCE;
    }
    if (hides_left | hides_right) {
        const pwk_point at = pwk_side_from(search->mesh, side);
        const pwk_point none = {0, 0};
        const double bounds[2] = {pwk_straight_bound(search, at), pwk_landmark_bound(search, vertex)};
        const pwk_node corner = {hides_right ? line : none,
                                 hides_left ? line : none,
                                 pwk_search_add_root(search, at, cost, label),
                                 view->polygon,
                                 side,
                                 view->step,
                                 PWK_NODE_CORNER,
                                 {0, 0}};
        pwk_search_add_node(search, corner, cost + PWK_MAX(bounds[0], bounds[1]));
    }
}

static inline void reach_vertex(pwk_search *search, const pwk_node *view, double root_cost, uint32_t side,
                                const post *vertex)
{
    bool is_corner;
    const uint32_t label = find_label(search, side, &is_corner);
    const double cost = root_cost + sqrt(pwk_dot(vertex->offset, vertex->offset));
    if (is_seen(vertex) & (cost < pwk_label_cost(search, label) - IMPROVEMENT)) {
        pwk_set_label(search, label, cost, 0);
        if (is_corner) {
            reach_corner(search, view, side, label, vertex->offset, cost);
        }
    }
}

static inline double cost_to(const pwk_search *search, uint32_t side)
{
    bool is_corner;
    return pwk_label_cost(search, find_label(search, side, &is_corner));
}

/* The part of a portal that is in view, measured from the root. */
typedef struct opening {
    pwk_point right, left;
    double to_right, to_left;
} opening;

/* The shortest line from the root through an opening to the goal, which is mirrored if it lies behind. */
static inline double length_through(const opening *part, pwk_point edge, pwk_point goal)
{
    const double behind = pwk_cross(edge, pwk_point_minus(goal, part->right));
    if (behind > 0) {
        const double scale = 2 * behind / pwk_dot(edge, edge);
        goal = (pwk_point){goal.x - scale * edge.z, goal.z + scale * edge.x};
    }
    const bool by_right = pwk_cross(part->right, goal) < 0;
    const bool by_left = pwk_cross(goal, part->left) < 0;
    const pwk_point via = by_right ? part->right : by_left ? part->left : (pwk_point){0, 0};
    return (by_right ? part->to_right : by_left ? part->to_left : 0) + pwk_distance(via, goal);
}

static inline double straight_bound_through(const pwk_search *search, const opening *part, pwk_point edge,
                                            pwk_point eye)
{
    if (search->method == PWK_SURVEY) {
        return PWK_MIN(part->to_right, part->to_left);
    }
    const double walked = length_through(part, edge, pwk_point_minus(search->goal.at, eye));
    if (walked <= search->teleport_bound) {
        return walked;
    }
    const pwk_point origin = {0, 0};
    return PWK_MIN(walked, pwk_distance(origin, pwk_nearest_on_segment(origin, part->right, part->left)) +
                               search->teleport_bound);
}

/* Queues the window through a portal from a to b, unless it is out of view or cannot be on the best way. */
static inline void open_window(pwk_search *search, const pwk_node *view, const pwk_root *root, uint32_t side,
                               const post *a, const post *b)
{
    const pwk_mesh_side *portal = &search->mesh->sides.items[side];
    const pwk_point right = a->past_right >= 0 ? a->offset : view->right;
    const pwk_point left = b->before_left >= 0 ? b->offset : view->left;
    if (!((pwk_cross(a->offset, b->offset) > 0) & (pwk_cross(right, left) > 0)) ||
        !pwk_search_may_cross(search, portal)) {
        return;
    }
    const double from = a->past_right >= 0 ? 0 : a->past_right / (a->past_right - b->past_right);
    const double to = b->before_left >= 0 ? 1 : a->before_left / (a->before_left - b->before_left);
    opening part = {pwk_point_between(a->offset, b->offset, from),
                    pwk_point_between(a->offset, b->offset, to), 0, 0};
    part.to_right = sqrt(pwk_dot(part.right, part.right));
    part.to_left = sqrt(pwk_dot(part.left, part.left));

    /* Against a way along the portal from one of its ends, the window does best at its own other end. */
    const double length = (double)portal->length;
    const double slack = 2e-7 * (length + root->cost + part.to_right) + IMPROVEMENT;
    const double worth_at_a = root->cost + part.to_left - to * length - slack;
    const double worth_at_b = root->cost + part.to_right - (1 - from) * length - slack;
    if ((cost_to(search, side) < worth_at_a) | (cost_to(search, portal->next) < worth_at_b)) {
        return;
    }
    const double by_a = worth_at_a + pwk_landmark_bound(search, portal->vertex);
    const double by_b =
        worth_at_b + pwk_landmark_bound(search, search->mesh->sides.items[portal->next].vertex);
    const double by_landmarks = PWK_MAX(by_a, by_b);
    const double straight =
        root->cost + straight_bound_through(search, &part, pwk_point_minus(b->offset, a->offset), root->at);
    const pwk_node window = {
        right,           left,
        view->root,      portal->neighbour,
        portal->twin,    pwk_search_add_step(search, view->step, side, 0.5f),
        PWK_NODE_WINDOW, {(float)PWK_MIN(worth_at_a, 1e38), (float)PWK_MIN(worth_at_b, 1e38)}};
    pwk_search_add_node(search, window, PWK_MAX(straight, by_landmarks));
}

/* Looks at a polygon's sides from `first` up to `end`, or at all of them if those are the same. The start
 * of `first` is taken as seen already, and so is that of `end` if `is_end_known`. */
static pwk_status sweep(pwk_search *search, const pwk_node *view, uint32_t first, uint32_t end,
                        bool is_end_known)
{
    const pwk_mesh *mesh = search->mesh;
    const uint32_t polygon = view->polygon;
    if (pwk_has_targets(search, polygon)) {
        PWK_TRY(pwk_search_try_targets(search, view, 1));
    }
    PWK_TRY(pwk_search_reserve(
        search, 2 * (mesh->polygons.items[polygon].end_side - mesh->polygons.items[polygon].first_side) + 2));
    const pwk_root root = search->roots.items[view->root];
    post a = sight(search, view, root.at, first);
    uint32_t side = first;
    do {
        const uint32_t next = mesh->sides.items[side].next;
        const post b = sight(search, view, root.at, next);
        if (next != end || !is_end_known) {
            reach_vertex(search, view, root.cost, next, &b);
        }
        if (mesh->sides.items[side].neighbour != PWK_NONE) {
            open_window(search, view, &root, side, &a, &b);
        }
        a = b;
        side = next;
    } while (side != end);
    return PWK_OK;
}

/* Swings round a corner, one way, from the polygon it was seen in. Only what lies beyond the line of sight
 * is worth looking at: all else is nearer to the old root. */
static pwk_status swing(pwk_search *search, const pwk_node *corner, bool is_leftward)
{
    const pwk_mesh *mesh = search->mesh;
    const pwk_point at = search->roots.items[corner->root].at;
    pwk_node view = {.root = corner->root, .polygon = corner->polygon, .step = corner->step};
    const pwk_point line = is_leftward ? corner->left : corner->right;
    bool is_beyond = false;
    if (line.x == 0 && line.z == 0) {
        return PWK_OK;
    }
    for (uint32_t side = corner->side;;) {
        const uint32_t exit = is_leftward ? mesh->sides.items[side].previous : side;
        const pwk_point edge =
            pwk_point_minus(is_leftward ? pwk_side_from(mesh, exit) : pwk_side_to(mesh, exit), at);
        const double past_sight = is_leftward ? pwk_cross(line, edge) : pwk_cross(edge, line);
        if (is_beyond) {
            view.right = view.left = (pwk_point){0, 0};
        } else if (past_sight > PWK_SIGHT_TOLERANCE || (past_sight >= 0 && pwk_dot(line, edge) > 0)) {
            *(is_leftward ? &view.right : &view.left) = line;
            is_beyond = true;
        }
        if (is_beyond) {
            PWK_TRY(sweep(search, &view, side, mesh->sides.items[side].previous, false));
        }
        const pwk_mesh_side *portal = &mesh->sides.items[exit];
        if (!pwk_search_may_cross(search, portal)) {
            return PWK_OK;
        }
        PWK_TRY(pwk_search_reserve(search, 1));
        view.step = pwk_search_add_step(search, view.step, exit, 0.5f);
        view.polygon = portal->neighbour;
        side = is_leftward ? portal->twin : mesh->sides.items[portal->twin].next;
    }
}

pwk_status pwk_expand_windows(pwk_search *search, const pwk_node *node)
{
    const pwk_mesh *mesh = search->mesh;
    if (node->kind == PWK_NODE_WINDOW) {
        const uint32_t first = mesh->sides.items[node->side].next;
        const bool is_beaten = (cost_to(search, first) < (double)node->worth[0]) |
                               (cost_to(search, node->side) < (double)node->worth[1]);
        return is_beaten ? PWK_OK : sweep(search, node, first, node->side, true);
    }
    if (node->kind == PWK_NODE_SPOT) {
        const uint32_t first = mesh->polygons.items[node->polygon].first_side;
        return sweep(search, node, first, first, false);
    }
    PWK_TRY(swing(search, node, true));
    return swing(search, node, false);
}
