/* Builds the polygon mesh. Each region gets a constrained Delaunay triangulation, whose triangles are then
 * merged into convex polygons. Holes need no bridges this way, and contours may touch. */
#include "bake/src/polygons/polygons.h"

#include "bake/src/polygons/convex_merge.h"
#include "bake/src/polygons/delaunay.h"

typedef struct polygon_builder {
    pwk_arena *arena;
    const pwk_contours *contours;
    pwk_polygons *polygons;
    pwk_delaunay mesh;
    uint32_t *points;          /* For each corner of the contours, its point in the triangulation. */
    uint32_t *polygon_corners; /* For each corner of the contours, the polygon's corner with the same edge. */

    /* For each half-edge of the triangulation. A vertex is a corner of the contours, or PWK_NONE outside the
     * region. */
    PWK_ARRAY(pwk_merge_edge) merge_edges;
    pwk_indices edge_corners; /* The polygon's corner that it has become, or PWK_NONE. */
    pwk_keys diagonals;
} polygon_builder;

static pwk_status triangulate_region(polygon_builder *self, uint32_t first, uint32_t end)
{
    const pwk_contour_corner *corners = self->contours->corners;
    const pwk_bake_params *params = &self->contours->surface->window.context->params;
    const int32_t low = -params->subdivision;
    const int32_t high = (params->tile_size + 1) * params->subdivision;
    const pwk_lattice_point frame[4] = {{low, low}, {low, high}, {high, high}, {high, low}};
    PWK_TRY(pwk_delaunay_begin(&self->mesh, frame, 4));
    for (uint32_t i = first, near = 0; i < end; i++) {
        PWK_TRY(pwk_delaunay_insert(&self->mesh, near, corners[i].at, &self->points[i]));
        near = self->mesh.points.items[self->points[i]].edge;
    }
    for (uint32_t i = first; i < end; i++) {
        PWK_TRY(pwk_delaunay_constrain(&self->mesh, self->points[i], self->points[corners[i].next], i));
    }
    return pwk_delaunay_legalize(&self->mesh);
}

/* The inside of the region is what lies between the two edges at each of its corners. Where contours touch,
 * this also tells apart the corners that share a point. */
static pwk_status find_inside(polygon_builder *self)
{
    const pwk_delaunay_edge *edges = self->mesh.edges.items;
    self->merge_edges.count = self->edge_corners.count = 0;
    PWK_TRY(PWK_RESERVE(self->arena, self->edge_corners, self->mesh.edges.count));
    PWK_TRY(PWK_RESERVE(self->arena, self->merge_edges, self->mesh.edges.count));
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        const pwk_lattice_point at = pwk_edge_start(&self->mesh, edge);
        self->merge_edges.items[self->merge_edges.count++] = (pwk_merge_edge){
            {at.x, at.z}, PWK_NONE, edges[edge].twin, pwk_next_edge(edge), pwk_previous_edge(edge)};
        self->edge_corners.items[self->edge_corners.count++] = PWK_NONE;
    }
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        if (edges[edge].label == PWK_NONE) {
            continue;
        }
        for (uint32_t spoke = edge;; spoke = pwk_rotate_edge(&self->mesh, spoke)) {
            if (self->merge_edges.items[spoke].vertex != PWK_NONE) {
                return PWK_ERROR_INTERNAL;
            }
            self->merge_edges.items[spoke].vertex = edges[edge].label;
            if (edges[pwk_previous_edge(spoke)].label != PWK_NONE) {
                break;
            }
        }
    }
    return PWK_OK;
}

static pwk_status remove_diagonals(polygon_builder *self)
{
    const pwk_delaunay_edge *edges = self->mesh.edges.items;
    self->diagonals.count = 0;
    for (uint32_t edge = 0; edge < self->mesh.edges.count; edge++) {
        if (self->merge_edges.items[edge].vertex != PWK_NONE && edges[edge].label == PWK_NONE &&
            edge < edges[edge].twin) {
            PWK_TRY(PWK_PUSH(self->arena, self->diagonals, pwk_diagonal_key(self->merge_edges.items, edge)));
        }
    }
    const pwk_mesh_settings *settings = &self->contours->surface->window.context->params.settings;
    pwk_remove_diagonals(self->merge_edges.items, &self->diagonals, settings->max_polygon_corners);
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
static pwk_status add_corner(polygon_builder *self, uint32_t edge)
{
    pwk_polygons *polygons = self->polygons;
    const pwk_delaunay_edge half = self->mesh.edges.items[edge];
    const uint32_t corner = polygons->corners.count;
    const pwk_polygon_corner added = {self->merge_edges.items[edge].vertex, PWK_EDGE_WALL,
                                      pwk_polygon_count(polygons)};
    PWK_TRY(PWK_PUSH(self->arena, polygons->corners, added));
    self->edge_corners.items[edge] = corner;
    if (half.label == PWK_NONE) {
        pair_corners(polygons, corner, self->edge_corners.items[half.twin]);
    } else {
        const uint32_t beyond = self->contours->corners[half.label].twin;
        self->polygon_corners[half.label] = corner;
        pair_corners(polygons, corner, beyond < PWK_EDGE_SEAM ? self->polygon_corners[beyond] : beyond);
    }
    return PWK_OK;
}

static pwk_status add_polygons(polygon_builder *self)
{
    const pwk_merge_edge *merge_edges = self->merge_edges.items;
    for (uint32_t first = 0; first < self->merge_edges.count; first++) {
        if (merge_edges[first].vertex == PWK_NONE || self->edge_corners.items[first] != PWK_NONE) {
            continue;
        }
        for (uint32_t edge = first; self->edge_corners.items[edge] == PWK_NONE;
             edge = merge_edges[edge].next) {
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
    polygon_builder self = {
        .arena = arena, .contours = contours, .polygons = *polygons, .mesh = {.arena = arena}};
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
