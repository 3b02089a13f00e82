/* Makes convex polygons of a face's triangles: flips edges towards a Delaunay triangulation (Lawson, 1977),
 * and then removes every one that can go, the longest first (Hertel and Mehlhorn, 1983).
 *
 * The baker does the same with pwk_delaunay, whose lattice is hundreds of times too coarse for imports. */
#include "bake/src/import/ground.h"

/* Flips only improve shapes, so the rare face that could take quadratic time is left part way. */
#define FLIPS_PER_EDGE 32

typedef struct half_edge {
    uint32_t origin; /* PWK_NONE once it is removed or written. */
    uint32_t twin;   /* PWK_NONE on the face's outline. */
    uint32_t next, previous;
} half_edge;

typedef struct merger {
    pwk_ground *ground;
    half_edge *edges;
    uint32_t edge_count;
    pwk_indices suspects; /* Edges that may not be Delaunay. */
} merger;

static pwk_point start_of(const merger *self, uint32_t edge)
{
    return pwk_ground_point(self->ground, self->edges[edge].origin);
}

static void chain(merger *self, uint32_t edge, uint32_t next)
{
    self->edges[edge].next = next;
    self->edges[next].previous = edge;
}

static void chain_triangle(merger *self, uint32_t first, uint32_t second, uint32_t third)
{
    chain(self, first, second);
    chain(self, second, third);
    chain(self, third, first);
}

static pwk_status link_triangles(merger *self, const uint32_t *corners)
{
    pwk_arena *scratch = self->ground->scratch;
    PWK_TRY(PWK_NEW(scratch, self->edges, self->edge_count));
    for (uint32_t edge = 0; edge < self->edge_count; edge += 3) {
        chain_triangle(self, edge, edge + 1, edge + 2);
    }
    pwk_table by_ends = {0};
    for (uint32_t edge = 0; edge < self->edge_count; edge++) {
        const uint32_t from = corners[edge];
        const uint32_t to = corners[self->edges[edge].next];
        const uint32_t twin = pwk_table_find(&by_ends, pwk_key(to, from));
        self->edges[edge].origin = from;
        self->edges[edge].twin = twin;
        if (twin == PWK_NONE) {
            PWK_TRY(pwk_table_put(scratch, &by_ends, pwk_key(from, to), edge));
        } else {
            self->edges[twin].twin = edge;
            PWK_TRY(PWK_PUSH(scratch, self->suspects, edge));
        }
    }
    return PWK_OK;
}

/* ---- Flipping ---- */

/* Whether d lies inside the circle through the counter-clockwise triangle a, b, c, by more than rounding
 * could explain. The answer "yes" is thus always right, and the four points are then a convex shape. */
static bool is_surely_in_circle(pwk_point a, pwk_point b, pwk_point c, pwk_point d)
{
    const double terms[3] = {pwk_distance_squared(d, a) * pwk_turn(d, b, c),
                             pwk_distance_squared(d, b) * pwk_turn(d, c, a),
                             pwk_distance_squared(d, c) * pwk_turn(d, a, b)};
    return terms[0] + terms[1] + terms[2] > 1e-15 * (fabs(terms[0]) + fabs(terms[1]) + fabs(terms[2]));
}

static bool should_flip(const merger *self, uint32_t edge)
{
    const uint32_t twin = self->edges[edge].twin;
    return twin != PWK_NONE && is_surely_in_circle(start_of(self, edge), start_of(self, twin),
                                                   start_of(self, self->edges[edge].previous),
                                                   start_of(self, self->edges[twin].previous));
}

static pwk_status flip(merger *self, uint32_t edge)
{
    const half_edge near = self->edges[edge];
    const half_edge far = self->edges[near.twin];
    self->edges[edge].origin = self->edges[far.previous].origin;
    self->edges[near.twin].origin = self->edges[near.previous].origin;
    chain_triangle(self, edge, near.previous, far.next);
    chain_triangle(self, near.twin, far.previous, near.next);
    const uint32_t outer[4] = {near.next, near.previous, far.next, far.previous};
    for (uint32_t i = 0; i < 4; i++) {
        PWK_TRY(PWK_PUSH(self->ground->scratch, self->suspects, outer[i]));
    }
    return PWK_OK;
}

static pwk_status relax(merger *self)
{
    uint64_t allowance = (uint64_t)FLIPS_PER_EDGE * self->edge_count;
    while (self->suspects.count > 0 && allowance > 0) {
        const uint32_t edge = self->suspects.items[--self->suspects.count];
        if (should_flip(self, edge)) {
            PWK_TRY(flip(self, edge));
            allowance--;
        }
    }
    return PWK_OK;
}

/* ---- Merging ---- */

/* Whether the corner at the start of an edge stays convex when the polygons on both sides are joined. */
static bool stays_convex(const merger *self, uint32_t edge)
{
    const half_edge *edges = self->edges;
    const pwk_point before = start_of(self, edges[edge].previous);
    const pwk_point corner = start_of(self, edge);
    const pwk_point after = start_of(self, edges[edges[edges[edge].twin].next].next);
    const double turn = pwk_turn(before, corner, after);
    return turn > 0 ||
           (turn == 0 && pwk_dot(pwk_point_minus(before, corner), pwk_point_minus(after, corner)) < 0);
}

static uint32_t count_corners(const merger *self, uint32_t edge)
{
    uint32_t count = 1;
    for (uint32_t other = self->edges[edge].next; other != edge; other = self->edges[other].next) {
        count++;
    }
    return count;
}

static void remove_if_possible(merger *self, uint32_t edge)
{
    half_edge *edges = self->edges;
    const uint32_t twin = edges[edge].twin;
    if (stays_convex(self, edge) && stays_convex(self, twin) &&
        count_corners(self, edge) + count_corners(self, twin) - 2 <= PWK_MAX_CORNERS) {
        chain(self, edges[edge].previous, edges[twin].next);
        chain(self, edges[twin].previous, edges[edge].next);
        edges[edge].origin = edges[twin].origin = PWK_NONE;
    }
}

static pwk_status remove_diagonals(merger *self)
{
    pwk_keys diagonals = {0};
    for (uint32_t edge = 0; edge < self->edge_count; edge++) {
        const uint32_t twin = self->edges[edge].twin;
        if (twin < edge) {
            const float length = (float)pwk_distance_squared(start_of(self, edge), start_of(self, twin));
            PWK_TRY(PWK_PUSH(self->ground->scratch, diagonals, pwk_key(~pwk_rank_of_float(length), edge)));
        }
    }
    pwk_sort_keys(diagonals.items, diagonals.count);
    for (uint32_t i = 0; i < diagonals.count; i++) {
        remove_if_possible(self, pwk_key_index(diagonals.items[i]));
    }
    return PWK_OK;
}

static pwk_status add_polygon(merger *self, uint32_t face, uint32_t edge)
{
    pwk_ground *ground = self->ground;
    const pwk_ground_polygon polygon = {ground->corners.count, count_corners(self, edge), face};
    for (; self->edges[edge].origin != PWK_NONE; edge = self->edges[edge].next) {
        PWK_TRY(PWK_PUSH(ground->arena, ground->corners, self->edges[edge].origin));
        self->edges[edge].origin = PWK_NONE;
    }
    return PWK_PUSH(ground->arena, ground->polygons, polygon);
}

pwk_status pwk_merge_triangles(pwk_ground *ground, uint32_t face, const pwk_indices *triangles)
{
    merger self = {.ground = ground, .edge_count = triangles->count};
    PWK_TRY(link_triangles(&self, triangles->items));
    PWK_TRY(relax(&self));
    PWK_TRY(remove_diagonals(&self));
    for (uint32_t edge = 0; edge < self.edge_count; edge++) {
        if (self.edges[edge].origin != PWK_NONE) {
            PWK_TRY(add_polygon(&self, face, edge));
        }
    }
    return PWK_OK;
}
