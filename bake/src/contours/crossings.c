/* A contour is sound if it does not touch itself and still runs the same way round. Two contours are if they
 * do not touch, and neither has passed over the other. That takes one that is thinner than they have moved,
 * and as near. Each region's edges are swept from west to east. */
#include "bake/src/contours/crossings.h"

#include "bake/src/base/rectangle.h"

typedef struct pwk_swept_edge {
    pwk_rectangle bounds; /* On the lattice, with its error. */
    pwk_lattice_point a, b;
    uint32_t first, last; /* The raw edges at its two corners. */
    uint32_t contour;
    float error;
    float thickness; /* Of its contour: a disc of this radius fits in. */
    bool is_raw, is_checked;
} swept_edge;

/* ---- Pairs of edges ---- */

static bool lies_on(pwk_lattice_point point, const swept_edge *edge)
{
    return pwk_lattice_turn(edge->a, edge->b, point) == 0 && pwk_lattice_dot(point, edge->a, edge->b) <= 0;
}

static bool touch(const swept_edge *first, const swept_edge *second)
{
    if (first->last == second->first) {
        return lies_on(second->b, first) || lies_on(first->a, second);
    }
    if (second->last == first->first) {
        return lies_on(second->a, first) || lies_on(first->b, second);
    }
    return pwk_lattice_segments_cross(first->a, first->b, second->a, second->b) ||
           lies_on(first->a, second) || lies_on(first->b, second) || lies_on(second->a, first) ||
           lies_on(second->b, first);
}

static bool is_within(pwk_lattice_point point, const swept_edge *edge, double reach)
{
    const pwk_point at = {point.x, point.z};
    return pwk_distance_squared(at, pwk_nearest_on_segment(at, (pwk_point){edge->a.x, edge->a.z},
                                                           (pwk_point){edge->b.x, edge->b.z})) <=
           reach * reach;
}

static bool conflict(const swept_edge *first, const swept_edge *second)
{
    const double reach = (double)first->error + (double)second->error;
    const bool may_have_passed =
        first->contour != second->contour && (double)PWK_MIN(first->thickness, second->thickness) < reach;
    return touch(first, second) ||
           (may_have_passed && (is_within(first->a, second, reach) || is_within(first->b, second, reach) ||
                                is_within(second->a, first, reach) || is_within(second->b, first, reach)));
}

static pwk_status report(pwk_crossing_search *self, const swept_edge *edge)
{
    if (!edge->is_raw) {
        PWK_TRY(PWK_PUSH(self->arena, self->found, edge->first));
    }
    return PWK_OK;
}

/* ---- One region ---- */

static swept_edge take_edge(const pwk_raw_contours *raw, uint32_t corner)
{
    pwk_raw_edge *from = &raw->edges.items[corner];
    const pwk_raw_edge *to = &raw->edges.items[from->next_corner];
    const pwk_rectangle bounds = {pwk_min(from->at.x, to->at.x), pwk_min(from->at.z, to->at.z),
                                  pwk_max(from->at.x, to->at.x), pwk_max(from->at.z, to->at.z)};
    const bool is_raw =
        from->next_corner == pwk_next_raw_edge(raw, corner) && !pwk_has_moved(from) && !pwk_has_moved(to);
    const swept_edge taken = {pwk_rectangle_grown(bounds, (int32_t)from->error + 1),
                              from->at,
                              to->at,
                              corner,
                              from->next_corner,
                              from->contour,
                              from->error,
                              0,
                              is_raw,
                              from->is_checked};
    from->is_checked = true;
    return taken;
}

static pwk_status add_contour(pwk_crossing_search *self, const pwk_raw_contour *contour)
{
    const pwk_raw_edge *edges = self->raw->edges.items;
    const uint32_t first = self->edges.count;
    uint32_t start = contour->first;
    while (!edges[start].is_corner) {
        start++;
    }
    int64_t area = 0;
    double length = 1;
    uint32_t corner = start;
    do {
        const swept_edge added = take_edge(self->raw, corner);
        PWK_TRY(PWK_PUSH(self->arena, self->edges, added));
        area += pwk_lattice_turn(edges[start].at, added.a, added.b);
        length += sqrt(pwk_lattice_distance_squared(added.a, added.b));
        corner = added.last;
    } while (corner != start);
    const double thickness = (double)(contour->is_hole ? -area : area) / (2 * length);
    for (uint32_t i = first; i < self->edges.count; i++) {
        self->edges.items[i].thickness = (float)thickness;
        if (thickness <= 0) {
            PWK_TRY(report(self, &self->edges.items[i]));
        }
    }
    return PWK_OK;
}

static pwk_status sweep(pwk_crossing_search *self)
{
    const swept_edge *edges = self->edges.items;
    const uint32_t count = self->edges.count;
    self->order.count = 0;
    PWK_TRY(PWK_RESERVE(self->arena, self->order, count));
    uint64_t *order = self->order.items;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = pwk_key(pwk_rank_of_integer(edges[i].bounds.first_x), i);
    }
    pwk_sort_keys(order, count);
    for (uint32_t i = 0; i < count; i++) {
        const swept_edge *first = &edges[pwk_key_index(order[i])];
        const uint64_t east = pwk_key(pwk_rank_of_integer(first->bounds.last_x), PWK_NONE);
        for (uint32_t k = i + 1; k < count && order[k] <= east; k++) {
            const swept_edge *second = &edges[pwk_key_index(order[k])];
            if (((first->bounds.first_z <= second->bounds.last_z) &
                 (second->bounds.first_z <= first->bounds.last_z) &
                 !(first->is_checked & second->is_checked)) &&
                conflict(first, second)) {
                PWK_TRY(report(self, first));
                PWK_TRY(report(self, second));
            }
        }
    }
    return PWK_OK;
}

static bool are_all_checked(const pwk_crossing_search *self)
{
    bool all = true;
    for (uint32_t i = 0; i < self->edges.count; i++) {
        all &= self->edges.items[i].is_checked;
    }
    return all;
}

/* ---- All regions ---- */

static pwk_status sort_by_region(pwk_crossing_search *self)
{
    for (uint32_t i = 0; i < self->raw->contours.count; i++) {
        PWK_TRY(PWK_PUSH(self->arena, self->contours, pwk_key(self->raw->contours.items[i].region, i)));
    }
    pwk_sort_keys(self->contours.items, self->contours.count);
    return PWK_OK;
}

pwk_status pwk_find_crossings(pwk_crossing_search *search)
{
    if (search->contours.count == 0) {
        PWK_TRY(sort_by_region(search));
    }
    const uint64_t *contours = search->contours.items;
    search->found.count = 0;
    for (uint32_t i = 0; i < search->contours.count;) {
        search->edges.count = 0;
        for (const uint32_t region = pwk_key_rank(contours[i]);
             i < search->contours.count && pwk_key_rank(contours[i]) == region; i++) {
            PWK_TRY(add_contour(search, &search->raw->contours.items[pwk_key_index(contours[i])]));
        }
        if (!are_all_checked(search)) {
            PWK_TRY(sweep(search));
        }
    }
    return PWK_OK;
}
