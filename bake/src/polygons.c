/* Cuts each region into convex polygons: a constrained Delaunay triangulation, from which every edge is
 * removed that can be, the longest first (Hertel and Mehlhorn, "Fast triangulation of simple polygons",
 * 1983). Holes need no bridges this way, and outlines may touch. */
#include "bake/src/polygons.h"

#include "bake/src/delaunay.h"

/* What the cutter knows about one half-edge of the triangulation. */
typedef struct rim_edge {
    uint32_t outline; /* The contour's corner at its start; PWK_NONE outside the region, or once removed. */
    uint32_t next, previous; /* Round its polygon. */
    uint32_t corner;         /* In the finished polygons. */
} rim_edge;

typedef struct cutter {
    pwk_arena *arena;
    const pwk_contours *contours;
    pwk_polygons *polygons;
    pwk_delaunay mesh;
    uint32_t *points;          /* For each corner of the contours, its point in the triangulation. */
    uint32_t *polygon_corners; /* For each corner of the contours, the polygon's corner with the same edge. */
    PWK_ARRAY(rim_edge) rims;
    pwk_keys diagonals;
} cutter;

static pwk_status triangulate_region(cutter *self, uint32_t first, uint32_t end)
{
    const pwk_contour_corner *corners = self->contours->corners;
    const int32_t far = self->contours->surface->window.plan->rules.tile_size + 1;
    const pwk_lattice_point frame[4] = {{-1, -1}, {-1, far}, {far, far}, {far, -1}};
    PWK_TRY(pwk_delaunay_begin(&self->mesh, frame, 4));
    for (uint32_t i = first, near = 0; i < end; i++) {
        PWK_TRY(pwk_delaunay_insert(&self->mesh, near, corners[i].at, &self->points[i]));
        near = self->mesh.points.items[self->points[i]].edge;
    }
    for (uint32_t i = first; i < end; i++) {
        PWK_TRY(pwk_delaunay_constrain(&self->mesh, self->points[i], self->points[corners[i].next], i));
    }
    return pwk_delaunay_relax(&self->mesh);
}

/* The inside of the region is what lies between the two edges at each of its corners. Where outlines
 * touch, this also tells apart the corners that share a point. */
static pwk_status find_inside(cutter *self)
{
    const pwk_half_edge *edges = self->mesh.edges.items;
    self->rims.count = 0;
    PWK_TRY(PWK_RESERVE(self->arena, self->rims, self->mesh.edges.count));
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        self->rims.items[self->rims.count++] =
            (rim_edge){PWK_NONE, pwk_next_edge(edge), pwk_previous_edge(edge), PWK_NONE};
    }
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        if (edges[edge].label == PWK_NONE) {
            continue;
        }
        for (uint32_t spoke = edge;; spoke = pwk_rotate_edge(&self->mesh, spoke)) {
            if (self->rims.items[spoke].outline != PWK_NONE) {
                return PWK_ERROR_INTERNAL;
            }
            self->rims.items[spoke].outline = edges[edge].label;
            if (edges[pwk_previous_edge(spoke)].label != PWK_NONE) {
                break;
            }
        }
    }
    return PWK_OK;
}

/* Whether the corner at the start of an edge stays convex when the polygons on both sides are joined. */
static bool stays_convex(const cutter *self, uint32_t edge)
{
    const rim_edge *rims = self->rims.items;
    const pwk_lattice_point before = pwk_edge_start(&self->mesh, rims[edge].previous);
    const pwk_lattice_point corner = pwk_edge_start(&self->mesh, edge);
    const pwk_lattice_point after =
        pwk_edge_start(&self->mesh, rims[rims[self->mesh.edges.items[edge].twin].next].next);
    const int32_t turn = pwk_lattice_turn(before, corner, after);
    return turn > 0 || (turn == 0 && pwk_lattice_dot(corner, before, after) < 0);
}

static uint32_t count_corners(const cutter *self, uint32_t edge)
{
    uint32_t count = 1;
    for (uint32_t other = self->rims.items[edge].next; other != edge; other = self->rims.items[other].next) {
        count++;
    }
    return count;
}

static void remove_if_possible(cutter *self, uint32_t edge)
{
    rim_edge *rims = self->rims.items;
    const uint32_t twin = self->mesh.edges.items[edge].twin;
    const uint32_t most = self->contours->surface->window.plan->rules.settings.max_polygon_corners;
    if (!stays_convex(self, edge) || !stays_convex(self, twin) ||
        count_corners(self, edge) + count_corners(self, twin) - 2 > most) {
        return;
    }
    rims[rims[edge].previous].next = rims[twin].next;
    rims[rims[twin].next].previous = rims[edge].previous;
    rims[rims[twin].previous].next = rims[edge].next;
    rims[rims[edge].next].previous = rims[twin].previous;
    rims[edge].outline = rims[twin].outline = PWK_NONE;
}

static pwk_status remove_diagonals(cutter *self)
{
    const pwk_half_edge *edges = self->mesh.edges.items;
    self->diagonals.count = 0;
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        if (self->rims.items[edge].outline != PWK_NONE && edges[edge].label == PWK_NONE &&
            edge < edges[edge].twin) {
            const int32_t length = pwk_lattice_distance_squared(
                pwk_edge_start(&self->mesh, edge), pwk_edge_start(&self->mesh, edges[edge].twin));
            PWK_TRY(PWK_PUSH(self->arena, self->diagonals, pwk_key(~(uint32_t)length, edge)));
        }
    }
    pwk_sort_keys(self->diagonals.items, self->diagonals.count);
    for (uint32_t i = 0; i < self->diagonals.count; i++) {
        remove_if_possible(self, pwk_key_index(self->diagonals.items[i]));
    }
    return PWK_OK;
}

static void pair_corners(pwk_polygons *polygons, uint32_t corner, uint32_t twin)
{
    polygons->corners.items[corner].twin = twin;
    if (twin < PWK_EDGE_SEAM) {
        polygons->corners.items[twin].twin = corner;
    }
}

/* An edge whose twin is still to come is a wall for the moment. */
static pwk_status add_corner(cutter *self, uint32_t edge)
{
    pwk_polygons *polygons = self->polygons;
    const pwk_half_edge half = self->mesh.edges.items[edge];
    const uint32_t corner = polygons->corners.count;
    const pwk_polygon_corner added = {self->rims.items[edge].outline, PWK_EDGE_WALL,
                                      pwk_polygon_count(polygons)};
    PWK_TRY(PWK_PUSH(self->arena, polygons->corners, added));
    self->rims.items[edge].corner = corner;
    if (half.label == PWK_NONE) {
        pair_corners(polygons, corner, self->rims.items[half.twin].corner);
    } else {
        const uint32_t beyond = self->contours->corners[half.label].twin;
        self->polygon_corners[half.label] = corner;
        pair_corners(polygons, corner, beyond < PWK_EDGE_SEAM ? self->polygon_corners[beyond] : beyond);
    }
    return PWK_OK;
}

static pwk_status add_polygons(cutter *self)
{
    const rim_edge *rims = self->rims.items;
    for (uint32_t first = 0; first < self->rims.count; first++) {
        if (rims[first].outline == PWK_NONE || rims[first].corner != PWK_NONE) {
            continue;
        }
        for (uint32_t edge = first; rims[edge].corner == PWK_NONE; edge = rims[edge].next) {
            PWK_TRY(add_corner(self, edge));
        }
        PWK_TRY(PWK_PUSH(self->arena, self->polygons->first_corners, self->polygons->corners.count));
    }
    return PWK_OK;
}

pwk_status pwk_build_polygons(const pwk_contours *contours, pwk_arena *arena, pwk_polygons **polygons)
{
    if (!contours || !arena || !polygons) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(PWK_NEW(arena, *polygons, 1));
    **polygons = (pwk_polygons){.contours = contours};
    cutter self = {.arena = arena, .contours = contours, .polygons = *polygons, .mesh = {.arena = arena}};
    PWK_TRY(PWK_PUSH(arena, self.polygons->first_corners, 0));
    PWK_TRY(PWK_NEW(arena, self.points, contours->corner_count));
    PWK_TRY(PWK_NEW(arena, self.polygon_corners, contours->corner_count));
    memset(self.polygon_corners, 0xFF, contours->corner_count * sizeof *self.polygon_corners);
    for (uint32_t region = 1; region < contours->surface->region_count; region++) {
        PWK_TRY(
            triangulate_region(&self, contours->first_corners[region], contours->first_corners[region + 1]));
        PWK_TRY(find_inside(&self));
        PWK_TRY(remove_diagonals(&self));
        PWK_TRY(add_polygons(&self));
    }
    return PWK_OK;
}
