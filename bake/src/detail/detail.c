/* Builds the detail mesh by greedy insertion: each polygon's Delaunay triangulation gains the sample that
 * fits worst until all fit, looking again only at the triangles that changed (Garland and Heckbert, "Fast
 * polygonal approximation of terrains and height fields", 1995). */
#include "bake/src/detail/edge_heights.h"
#include "bake/src/polygons/delaunay.h"

/* Cells. A sample nearer to the outline would make a steep sliver. */
#define OUTLINE_CLEARANCE 0.9

/* The sample that fits worst in one triangle. */
typedef struct candidate {
    float error;
    uint32_t sample;
} candidate;

/* Columns of samples, with both ends included. */
typedef struct interval {
    int32_t first, last;
} interval;

typedef struct refiner {
    pwk_detail *detail;
    const pwk_surface *surface;
    pwk_arena *arena;
    pwk_delaunay mesh;
    PWK_ARRAY(float) heights;        /* For each point of the triangulation. */
    PWK_ARRAY(candidate) candidates; /* For each triangle. */
    pwk_keys queue;                  /* Triangles, the worst first. An entry is stale if its error is. */

    float *samples; /* Row by row over the tile; NAN where the polygon at hand has none. */
    int32_t row_length;
    int32_t pitch, offset; /* The sample in column i lies at offset + i * pitch, and so for rows. */
    float lowest, highest; /* Of the samples of the polygon at hand. */
} refiner;

/* Narrows a row of samples to those at least `margin` to the left of an edge, in units of its turn. */
static inline void clip_row(const refiner *self, pwk_lattice_point a, pwk_lattice_point b, int32_t margin,
                            int32_t row, interval *columns)
{
    const pwk_lattice_point start = {self->offset, self->offset + row * self->pitch};
    const int32_t room = pwk_lattice_turn(a, b, start) - margin;
    const int32_t gain = (b.z - a.z) * self->pitch;
    if (gain > 0) {
        columns->first = pwk_max(columns->first, -pwk_divide_down(room, gain));
    } else if (gain < 0) {
        columns->last = pwk_min(columns->last, pwk_divide_down(room, -gain));
    } else if (room < 0) {
        columns->last = -1;
    }
}

/* The rows or columns of samples between two coordinates. */
static inline interval samples_between(const refiner *self, int32_t low, int32_t high)
{
    return (interval){(low - self->offset + self->pitch - 1) / self->pitch,
                      pwk_divide_down(high - self->offset, self->pitch)};
}

static void sample_row(refiner *self, uint32_t region, int32_t row, interval all, interval inside)
{
    float *samples = self->samples + row * self->row_length;
    for (int32_t column = all.first; column <= all.last; column++) {
        samples[column] = NAN;
    }
    float lowest = self->lowest;
    float highest = self->highest;
    for (int32_t column = inside.first; column <= inside.last; column++) {
        const uint32_t span =
            pwk_region_span(self->surface, region, column * PWK_SAMPLE_SPACING, row * PWK_SAMPLE_SPACING);
        if (span) {
            const float height = (float)pwk_span_height(self->surface, span);
            samples[column] = height;
            lowest = PWK_MIN(lowest, height);
            highest = PWK_MAX(highest, height);
        }
    }
    self->lowest = lowest;
    self->highest = highest;
}

static void sample_polygon(refiner *self, uint32_t region, const pwk_lattice_point *corners, uint32_t count)
{
    int32_t margins[PWK_MAX_CORNERS];
    pwk_rectangle bounds = {INT32_MAX, INT32_MAX, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const double length = sqrt(pwk_lattice_distance_squared(corners[i], corners[i + 1]));
        margins[i] = (int32_t)(length * self->detail->subdivision * OUTLINE_CLEARANCE);
        bounds = pwk_rectangle_union(bounds,
                                     (pwk_rectangle){corners[i].x, corners[i].z, corners[i].x, corners[i].z});
    }
    const interval rows = samples_between(self, bounds.first_z, bounds.last_z);
    const interval columns = samples_between(self, bounds.first_x, bounds.last_x);
    self->lowest = INFINITY;
    self->highest = -INFINITY;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        interval inside = columns;
        for (uint32_t i = 0; i < count; i++) {
            clip_row(self, corners[i], corners[i + 1], margins[i], row, &inside);
        }
        sample_row(self, region, row, columns, inside);
    }
}

static candidate find_candidate(const refiner *self, uint32_t triangle)
{
    const pwk_delaunay_edge *edges = &self->mesh.edges.items[3 * triangle];
    const pwk_lattice_point a = self->mesh.points.items[edges[0].origin].at;
    const pwk_lattice_point b = self->mesh.points.items[edges[1].origin].at;
    const pwk_lattice_point c = self->mesh.points.items[edges[2].origin].at;
    candidate worst = {self->surface->window.context->params.settings.detail_error, PWK_NONE};
    const int32_t area = pwk_lattice_turn(a, b, c);
    if (area <= 0) {
        return worst;
    }
    const float base = self->heights.items[edges[0].origin];
    const float to_b = (self->heights.items[edges[1].origin] - base) / (float)area;
    const float to_c = (self->heights.items[edges[2].origin] - base) / (float)area;
    if (to_b == 0 && to_c == 0 && self->highest - base <= worst.error && base - self->lowest <= worst.error) {
        return worst; /* It is level, and near enough to every sample. */
    }
    const float slope_x = to_c * (float)(b.z - a.z) - to_b * (float)(c.z - a.z);
    const float slope_z = to_b * (float)(c.x - a.x) - to_c * (float)(b.x - a.x);
    const interval rows =
        samples_between(self, pwk_min(a.z, pwk_min(b.z, c.z)), pwk_max(a.z, pwk_max(b.z, c.z)));
    for (int32_t row = rows.first; row <= rows.last; row++) {
        interval columns = {0, self->row_length - 1};
        clip_row(self, a, b, 0, row, &columns);
        clip_row(self, b, c, 0, row, &columns);
        clip_row(self, c, a, 0, row, &columns);
        const float row_height = base + slope_z * (float)(self->offset + row * self->pitch - a.z);
        for (int32_t column = columns.first; column <= columns.last; column++) {
            const float height = row_height + slope_x * (float)(self->offset + column * self->pitch - a.x);
            const float error = fabsf(self->samples[row * self->row_length + column] - height);
            if (error > worst.error) {
                worst = (candidate){error, (uint32_t)(row * self->row_length + column)};
            }
        }
    }
    return worst;
}

static uint64_t queue_key(const refiner *self, uint32_t triangle)
{
    return pwk_key(~pwk_rank_of_float(self->candidates.items[triangle].error), triangle);
}

static pwk_status scan_triangle(refiner *self, uint32_t triangle)
{
    self->candidates.items[triangle] = find_candidate(self, triangle);
    if (self->candidates.items[triangle].sample == PWK_NONE) {
        return PWK_OK;
    }
    return pwk_heap_push(self->arena, &self->queue, queue_key(self, triangle));
}

static pwk_status reserve_candidates(refiner *self)
{
    const uint32_t count = self->mesh.edges.count / 3;
    PWK_TRY(PWK_RESERVE(self->arena, self->candidates, count - self->candidates.count));
    self->candidates.count = count;
    return PWK_OK;
}

/* Every triangle that an insertion changes has the new point as a corner. */
static pwk_status insert_candidate(refiner *self, uint32_t triangle)
{
    const int32_t sample = (int32_t)self->candidates.items[triangle].sample;
    const pwk_lattice_point at = {self->offset + sample % self->row_length * self->pitch,
                                  self->offset + sample / self->row_length * self->pitch};
    uint32_t point;
    PWK_TRY(pwk_delaunay_insert(&self->mesh, 3 * triangle, at, &point));
    PWK_TRY(PWK_PUSH(self->arena, self->heights, self->samples[sample]));
    self->samples[sample] = NAN;
    PWK_TRY(reserve_candidates(self));
    const uint32_t first = self->mesh.points.items[point].edge;
    uint32_t spoke = first;
    do {
        PWK_TRY(scan_triangle(self, spoke / 3));
        spoke = pwk_rotate_edge(&self->mesh, spoke);
    } while (spoke != first);
    return PWK_OK;
}

static bool is_candidate_used(const refiner *self, uint32_t triangle)
{
    const uint32_t sample = self->candidates.items[triangle].sample;
    return sample != PWK_NONE && isnan(self->samples[sample]);
}

/* With rounded corners, a thin triangle can claim a sample of its neighbour. Then the neighbour may have used
 * it already, or may be the only one to change. */
static pwk_status refine_triangle(refiner *self, uint32_t triangle)
{
    if (!is_candidate_used(self, triangle)) {
        PWK_TRY(insert_candidate(self, triangle));
    }
    if (is_candidate_used(self, triangle)) {
        PWK_TRY(scan_triangle(self, triangle));
    }
    return PWK_OK;
}

static pwk_status refine(refiner *self)
{
    self->candidates.count = 0;
    PWK_TRY(reserve_candidates(self));
    for (uint32_t triangle = 0; self->lowest <= self->highest && triangle < self->candidates.count;
         triangle++) {
        PWK_TRY(scan_triangle(self, triangle));
    }
    while (self->queue.count > 0) {
        const uint64_t key = pwk_heap_pop(&self->queue);
        if (key == queue_key(self, pwk_key_index(key))) {
            PWK_TRY(refine_triangle(self, pwk_key_index(key)));
        }
    }
    if (self->mesh.points.count > PWK_MAX_DETAIL_POINTS) {
        return PWK_ERROR_LIMIT;
    }
    return PWK_OK;
}

static pwk_status add_edge_points(refiner *self, uint32_t corner, pwk_edge_heights heights)
{
    for (uint32_t i = 0, after = corner; i < heights.count; i++, after = self->mesh.points.count - 1) {
        const pwk_detail_vertex point =
            self->detail->edge_points
                .items[heights.first + (heights.is_reversed ? heights.count - 1 - i : i)];
        PWK_TRY(pwk_delaunay_split_hull(&self->mesh, after, (pwk_lattice_point){point.x, point.z}));
        PWK_TRY(PWK_PUSH(self->arena, self->heights, point.y));
    }
    return PWK_OK;
}

static pwk_status triangulate_polygon(refiner *self, uint32_t first, uint32_t count)
{
    const pwk_detail *detail = self->detail;
    pwk_lattice_point corners[PWK_MAX_CORNERS + 1];
    self->heights.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_contour_corner *corner = pwk_contour_corner_of(detail->polygons, first + i);
        corners[i] = corner->at;
        PWK_TRY(PWK_PUSH(self->arena, self->heights, detail->vertex_heights[corner->vertex]));
    }
    corners[count] = corners[0];
    PWK_TRY(pwk_delaunay_begin(&self->mesh, corners, count));
    for (uint32_t i = 0; i < count; i++) {
        PWK_TRY(add_edge_points(self, i, detail->edge_heights[first + i]));
    }
    sample_polygon(self, pwk_corner_region(detail->polygons, first), corners, count);
    return refine(self);
}

/* Whether a fan from the first corner says the same as the triangles, and so need not be stored. */
static bool is_fan_enough(const refiner *self, uint32_t corner_count)
{
    const pwk_delaunay_point *points = self->mesh.points.items;
    bool plain = self->mesh.points.count == corner_count;
    for (uint32_t i = 2; plain && corner_count > 3 && i < corner_count; i++) {
        plain = self->heights.items[i] == self->heights.items[0] &&
                self->heights.items[1] == self->heights.items[0] &&
                pwk_lattice_turn(points[0].at, points[i - 1].at, points[i].at) > 0;
    }
    return plain;
}

static pwk_status store_triangles(refiner *self, uint32_t corner_count)
{
    pwk_detail *detail = self->detail;
    const pwk_delaunay *mesh = &self->mesh;
    for (uint32_t i = corner_count; i < mesh->points.count; i++) {
        const pwk_lattice_point at = mesh->points.items[i].at;
        const pwk_detail_vertex vertex = {(uint16_t)at.x, (uint16_t)at.z, self->heights.items[i]};
        PWK_TRY(PWK_PUSH(self->arena, detail->vertices, vertex));
    }
    const uint32_t index_size = pwk_triangle_index_size(mesh->points.count);
    PWK_TRY(PWK_RESERVE(self->arena, detail->triangles, mesh->edges.count * index_size));
    for (uint32_t edge = 0; edge < mesh->edges.count; edge++) {
        pwk_write_index(detail->triangles.items + detail->triangles.count, index_size, edge,
                        mesh->edges.items[edge].origin);
    }
    detail->triangles.count += mesh->edges.count * index_size;
    return PWK_OK;
}

static pwk_status detail_polygons(refiner *self)
{
    pwk_detail *detail = self->detail;
    const pwk_polygons *polygons = detail->polygons;
    const uint32_t *first_corners = polygons->first_corners.items;
    for (uint32_t polygon = 0;; polygon++) {
        const uint32_t first = first_corners[polygon];
        detail->records[polygon] = (pwk_tile_polygon){.first_corner = first,
                                                      .first_detail_vertex = detail->vertices.count,
                                                      .first_triangle_byte = detail->triangles.count};
        if (polygon == pwk_polygon_count(polygons)) {
            return PWK_OK;
        }
        const uint32_t count = first_corners[polygon + 1] - first;
        detail->records[polygon].area = self->surface->areas[pwk_contour_corner_of(polygons, first)->span];
        detail->records[polygon].enclosure =
            self->surface->region_list[pwk_corner_region(polygons, first)].enclosure;
        PWK_TRY(triangulate_polygon(self, first, count));
        if (!is_fan_enough(self, count)) {
            PWK_TRY(store_triangles(self, count));
        }
    }
}

pwk_status pwk_build_detail(const pwk_polygons *polygons, pwk_arena *arena, pwk_detail **detail)
{
    if (!polygons || !arena || !detail) {
        return PWK_ERROR_ARGUMENT;
    }
    const pwk_surface *surface = polygons->contours->surface;
    const int32_t tile_size = surface->window.context->params.tile_size;
    const int32_t subdivision = surface->window.context->params.subdivision;
    PWK_TRY(PWK_NEW(arena, *detail, 1));
    **detail = (pwk_detail){.polygons = polygons, .subdivision = subdivision};
    refiner self = {.detail = *detail,
                    .surface = surface,
                    .arena = arena,
                    .mesh = {.arena = arena},
                    .row_length = (tile_size + PWK_SAMPLE_SPACING - 1) / PWK_SAMPLE_SPACING,
                    .pitch = PWK_SAMPLE_SPACING * subdivision,
                    .offset = subdivision / 2};
    PWK_TRY(PWK_NEW(arena, self.samples, (size_t)(self.row_length * self.row_length)));
    PWK_TRY(PWK_NEW(arena, self.detail->records, pwk_polygon_count(polygons) + 1));
    PWK_TRY(pwk_find_edge_heights(self.detail, arena));
    return detail_polygons(&self);
}
