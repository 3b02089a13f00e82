/* Each edge is measured once for the polygons on both sides, and both tiles derive the same heights for their
 * border, so the detail mesh has no cracks. */
#include "bake/src/detail/edge_heights.h"

#include <stdlib.h>

typedef struct sample {
    int32_t along; /* Lattice units along the axis that the edge follows more. */
    float height;
    bool is_kept;
} sample;

/* A stretch of the tile's border, kept for the next edge that lies on it. */
typedef struct seam {
    uint32_t first_span;
    sample *samples;
    uint32_t sample_count;
} seam;

typedef struct edge_sampler {
    pwk_detail *detail;
    const pwk_polygons *polygons;
    const pwk_surface *surface;
    pwk_arena *arena;
    float error_limit;
    int32_t sideways_reach; /* Cells. */
    sample *samples;        /* Of the edge or seam at hand, with room for the longest. */
    uint32_t sample_count;
    seam seams[PWK_DIRECTION_COUNT]; /* The latest on each side. */
} edge_sampler;

/* The spans that meet at the start of a span's edge: itself, the one beyond that edge, the one diagonally
 * opposite and the one behind, or 0. Where a wall ends at the corner, they are found the other way round. */
static void find_spans_round_corner(const pwk_surface *surface, uint32_t span, uint32_t direction,
                                    uint32_t around[4])
{
    const uint32_t behind = pwk_rotate_cw(direction);
    const uint32_t outside = pwk_span_neighbour(surface, span, direction);
    const uint32_t before = pwk_span_neighbour(surface, span, behind);
    const uint32_t past_outside = pwk_span_neighbour(surface, outside, behind);
    const uint32_t opposite = past_outside ? past_outside : pwk_span_neighbour(surface, before, direction);
    around[0] = span;
    around[1] = outside ? outside : pwk_span_neighbour(surface, opposite, pwk_rotate_ccw(direction));
    around[2] = opposite;
    around[3] = before ? before : pwk_span_neighbour(surface, opposite, pwk_opposite_direction(direction));
}

/* The height of the ground at the start of a span's edge: the mean of the cells that meet there, which is
 * true on a slope, but no more or less than the walkable ones have, which is true beside a step. */
static float corner_height(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    uint32_t around[4];
    find_spans_round_corner(surface, span, direction, around);
    double sum = 0;
    int32_t count = 0;
    int32_t low = INT32_MAX;
    int32_t top = INT32_MIN;
    for (uint32_t i = 0; i < 4; i++) {
        const bool walkable = pwk_is_walkable(surface, around[i]);
        sum += surface->lows[around[i]] + surface->tops[around[i]];
        count += around[i] ? 2 : 0;
        low = pwk_min(low, walkable ? surface->lows[around[i]] : INT32_MAX);
        top = pwk_max(top, walkable ? surface->tops[around[i]] : INT32_MIN);
    }
    return (float)(pwk_clamp_real(sum / count, low, top) * surface->window.context->params.height_unit);
}

/* Steps from a span to the one whose cell holds a point, as far as the ground goes. Gives the point from that
 * cell's corner. */
static uint32_t walk_to(const pwk_surface *surface, uint32_t span, pwk_lattice_point *at)
{
    const int32_t size = surface->window.context->params.subdivision;
    const pwk_grid_cell cell = pwk_span_cell(surface, span);
    *at = (pwk_lattice_point){at->x - cell.x * size, at->z - cell.z * size};
    for (;;) {
        const int32_t beyond_x = pwk_max(-at->x, at->x - size);
        const int32_t beyond_z = pwk_max(-at->z, at->z - size);
        const uint32_t direction =
            beyond_x > beyond_z ? (at->x < 0 ? PWK_WEST : PWK_EAST) : (at->z < 0 ? PWK_NORTH : PWK_SOUTH);
        const uint32_t next = pwk_span_neighbour(surface, span, direction);
        if (pwk_max(beyond_x, beyond_z) <= 0 || !surface->regions[next]) {
            return span;
        }
        const pwk_grid_cell step = pwk_cell_beside((pwk_grid_cell){0, 0}, direction);
        *at = (pwk_lattice_point){at->x - step.x * size, at->z - step.z * size};
        span = next;
    }
}

static float mix(float a, float b, float share)
{
    return a + (b - a) * share;
}

/* The height of the ground at a corner of a contour, between those at the corners of its cell. */
static float vertex_height(const pwk_surface *surface, const pwk_contour_corner *corner)
{
    const int32_t size = surface->window.context->params.subdivision;
    pwk_lattice_point at = corner->at;
    const uint32_t span = walk_to(surface, corner->span, &at);
    const float east = (float)pwk_clamp(at.x, 0, size) / (float)size;
    const float south = (float)pwk_clamp(at.z, 0, size) / (float)size;
    return mix(mix(corner_height(surface, span, PWK_WEST), corner_height(surface, span, PWK_NORTH), east),
               mix(corner_height(surface, span, PWK_SOUTH), corner_height(surface, span, PWK_EAST), east),
               south);
}

static void add_sample(edge_sampler *self, int32_t along, float height)
{
    self->samples[self->sample_count++] = (sample){along, height, false};
}

static float interpolate(sample a, sample b, int32_t along)
{
    return a.height + (b.height - a.height) / (float)(b.along - a.along) * (float)(along - a.along);
}

/* Douglas-Peucker simplification, in height alone. */
static void simplify_samples(edge_sampler *self, float limit)
{
    sample *samples = self->samples;
    const uint32_t last = self->sample_count - 1;
    samples[0].is_kept = samples[last].is_kept = true;
    for (uint32_t first = 0, end = last; first < last;) {
        uint32_t worst = first;
        float most = limit;
        for (uint32_t i = first + 1; i < end; i++) {
            const float error =
                fabsf(samples[i].height - interpolate(samples[first], samples[end], samples[i].along));
            worst = error > most ? i : worst;
            most = PWK_MAX(most, error);
        }
        samples[worst].is_kept = true;
        first = worst == first ? end : first;
        for (end = first + 1; end < last && !samples[end].is_kept;) {
            end++;
        }
    }
}

static int32_t scale_between(int32_t from, int32_t to, int32_t along, int32_t length)
{
    return from + pwk_round((double)(to - from) * along / length);
}

static int32_t steps_between(pwk_lattice_point a, pwk_lattice_point b)
{
    return pwk_max(abs(b.x - a.x), abs(b.z - a.z));
}

/* Stores the kept samples that lie inside an edge, which starts at `origin` and runs in `heading`. */
static pwk_status store_heights(edge_sampler *self, uint32_t corner, int32_t origin, int32_t heading)
{
    pwk_detail *detail = self->detail;
    const pwk_lattice_point a = pwk_contour_corner_of(self->polygons, corner)->at;
    const pwk_lattice_point b =
        pwk_contour_corner_of(self->polygons, pwk_next_corner(self->polygons, corner))->at;
    const int32_t length = steps_between(a, b);
    const uint32_t first = detail->edge_points.count;
    for (uint32_t i = 0; i < self->sample_count; i++) {
        const int32_t along = (self->samples[i].along - origin) * heading;
        if (self->samples[i].is_kept && along > 0 && along < length) {
            const pwk_detail_vertex point = {(uint16_t)scale_between(a.x, b.x, along, length),
                                             (uint16_t)scale_between(a.z, b.z, along, length),
                                             self->samples[i].height};
            PWK_TRY(PWK_PUSH(self->arena, detail->edge_points, point));
        }
    }
    detail->edge_heights[corner] = (pwk_edge_heights){first, detail->edge_points.count - first, heading < 0};
    return PWK_OK;
}

static bool is_on_seam(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    return surface->regions[span] && pwk_is_walkable(surface, pwk_span_neighbour(surface, span, direction));
}

/* The next span along a seam, or 0. A wall that meets the seam from one side does not end it, as the tile on
 * the other side sees it go on. */
static uint32_t follow_seam(const pwk_surface *surface, uint32_t span, uint32_t direction, uint32_t heading)
{
    const uint32_t beside = pwk_span_neighbour(surface, span, heading);
    const uint32_t across =
        pwk_span_neighbour(surface, pwk_span_neighbour(surface, span, direction), heading);
    const uint32_t next =
        beside ? beside : pwk_span_neighbour(surface, across, pwk_opposite_direction(direction));
    return is_on_seam(surface, next, direction) ? next : 0;
}

/* Samples and simplifies the whole stretch of border that a span belongs to, in the direction of its axis. */
static void sample_seam(edge_sampler *self, uint32_t span, uint32_t direction)
{
    const pwk_surface *surface = self->surface;
    const bool along_z = direction == PWK_WEST || direction == PWK_EAST;
    const uint32_t forward = along_z ? PWK_SOUTH : PWK_EAST;
    const bool runs_forward = pwk_rotate_ccw(direction) == forward;
    for (uint32_t before; (before = follow_seam(surface, span, direction, pwk_opposite_direction(forward))) &&
                          follow_seam(surface, before, direction, forward) == span;) {
        span = before;
    }
    seam *latest = &self->seams[direction];
    self->samples = latest->samples;
    self->sample_count = latest->sample_count;
    if (latest->first_span == span) {
        return;
    }
    latest->first_span = span;
    const int32_t size = self->detail->subdivision;
    int32_t along = size * (along_z ? pwk_span_cell(surface, span).z : pwk_span_cell(surface, span).x);
    self->sample_count = 0;
    add_sample(self, along,
               corner_height(surface, span, runs_forward ? direction : pwk_rotate_ccw(direction)));
    for (; span; span = follow_seam(surface, span, direction, forward)) {
        along += size;
        add_sample(self, along,
                   corner_height(surface, span, runs_forward ? pwk_rotate_ccw(direction) : direction));
    }
    latest->sample_count = self->sample_count;
    /* Tiles are joined by these heights, so they must tell storeys apart whatever the settings. */
    simplify_samples(self,
                     PWK_MIN(self->error_limit, surface->window.context->params.settings.agent.height / 8));
}

/* The height of the simplified line at a place on a seam. */
static float seam_height(const edge_sampler *self, int32_t along)
{
    const sample *before = &self->samples[(along - self->samples[0].along) / self->detail->subdivision];
    const sample *after = before + (before->along < along);
    while (!before->is_kept) {
        before--;
    }
    while (!after->is_kept) {
        after++;
    }
    return before == after ? before->height : interpolate(*before, *after, along);
}

/* The two tiles cut their border into different edges, so the heights come from the border as a whole. */
static pwk_status find_seam_heights(edge_sampler *self, uint32_t corner)
{
    const pwk_contour_corner *a = pwk_contour_corner_of(self->polygons, corner);
    const pwk_contour_corner *b =
        pwk_contour_corner_of(self->polygons, pwk_next_corner(self->polygons, corner));
    const int32_t from = a->at.x == b->at.x ? a->at.z : a->at.x;
    const int32_t to = a->at.x == b->at.x ? b->at.z : b->at.x;
    sample_seam(self, a->span, a->direction);
    self->detail->vertex_heights[a->vertex] = seam_height(self, from);
    self->detail->vertex_heights[b->vertex] = seam_height(self, to);
    return store_heights(self, corner, from, from < to ? 1 : -1);
}

/* Takes the height at a corner of cells from whichever of them is in one of the two regions. */
static bool sample_corner(edge_sampler *self, const uint32_t regions[2], pwk_lattice_point at, int32_t along)
{
    const pwk_rectangle cells = pwk_window_cells(&self->surface->window);
    for (uint32_t i = 0; i < 2 * PWK_DIRECTION_COUNT; i++) {
        const uint32_t direction = i % PWK_DIRECTION_COUNT;
        const pwk_lattice_point offset = pwk_cell_edge_start((pwk_grid_cell){0, 0}, direction);
        const pwk_grid_cell cell = {at.x - offset.x, at.z - offset.z};
        const uint32_t span =
            pwk_rectangle_holds(cells, cell.x, cell.z)
                ? pwk_region_span(self->surface, regions[i / PWK_DIRECTION_COUNT], cell.x, cell.z)
                : 0;
        if (span) {
            add_sample(self, along, corner_height(self->surface, span, direction));
            return true;
        }
    }
    return false;
}

/* A simplified edge can run outside its regions' cells, so look ever farther to both sides of it. */
static void sample_edge(edge_sampler *self, const uint32_t regions[2], pwk_lattice_point a,
                        pwk_lattice_point b, int32_t along)
{
    const int32_t length = steps_between(a, b);
    const int32_t size = self->detail->subdivision;
    const pwk_lattice_point at = {(scale_between(a.x, b.x, along, length) + size / 2) / size,
                                  (scale_between(a.z, b.z, along, length) + size / 2) / size};
    const pwk_lattice_point across = {abs(b.x - a.x) < length, abs(b.x - a.x) == length};
    for (int32_t aside = 0; aside <= self->sideways_reach; aside = aside > 0 ? -aside : 1 - aside) {
        if (sample_corner(self, regions,
                          (pwk_lattice_point){at.x + across.x * aside, at.z + across.z * aside}, along)) {
            return;
        }
    }
}

/* Samples lie on the lines of the grid, as the heights that they take do. */
static int32_t first_sample_of(pwk_lattice_point a, pwk_lattice_point b, int32_t size)
{
    const bool along_x = abs(b.x - a.x) >= abs(b.z - a.z);
    const int32_t past_line = (along_x ? a.x : a.z) % size;
    return size + ((along_x ? b.x > a.x : b.z > a.z) ? (size - past_line) % size : past_line);
}

static pwk_status find_inner_heights(edge_sampler *self, uint32_t corner)
{
    const pwk_polygons *polygons = self->polygons;
    const uint32_t twin = polygons->corners.items[corner].twin;
    const pwk_contour_corner *a = pwk_contour_corner_of(polygons, corner);
    const pwk_contour_corner *b = pwk_contour_corner_of(polygons, pwk_next_corner(polygons, corner));
    const uint32_t regions[2] = {pwk_corner_region(polygons, corner),
                                 pwk_corner_region(polygons, twin < PWK_EDGE_SEAM ? twin : corner)};
    const int32_t length = steps_between(a->at, b->at);
    const int32_t size = self->detail->subdivision;
    self->sample_count = 0;
    add_sample(self, 0, self->detail->vertex_heights[a->vertex]);
    for (int32_t along = first_sample_of(a->at, b->at, size); along <= length - size / 2;
         along += PWK_SAMPLE_SPACING * size) {
        sample_edge(self, regions, a->at, b->at, along);
    }
    add_sample(self, length, self->detail->vertex_heights[b->vertex]);
    simplify_samples(self, self->error_limit);
    PWK_TRY(store_heights(self, corner, 0, 1));
    if (twin < PWK_EDGE_SEAM) {
        self->detail->edge_heights[twin] = self->detail->edge_heights[corner];
        self->detail->edge_heights[twin].is_reversed = true;
    }
    return PWK_OK;
}

pwk_status pwk_find_edge_heights(pwk_detail *detail, pwk_arena *arena)
{
    const pwk_polygons *polygons = detail->polygons;
    const pwk_contours *contours = polygons->contours;
    const pwk_bake_params *params = &contours->surface->window.context->params;
    edge_sampler self = {
        .detail = detail,
        .polygons = polygons,
        .surface = contours->surface,
        .arena = arena,
        .error_limit = params->settings.detail_error,
        .sideways_reach = (int32_t)PWK_MIN(2 + 2 * params->settings.edge_error / params->settings.cell_size,
                                           (float)params->tile_size)};
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        PWK_TRY(PWK_NEW(arena, self.seams[direction].samples, (size_t)params->tile_size + 1));
    }
    self.samples = self.seams[0].samples; /* The other edges come last, and may use any of the four. */
    PWK_TRY(PWK_NEW(arena, detail->vertex_heights, contours->vertex_count));
    PWK_TRY(PWK_NEW(arena, detail->edge_heights, polygons->corners.count));
    for (uint32_t i = 0; i < contours->corner_count; i++) {
        const pwk_contour_corner *corner = &contours->corners[i];
        detail->vertex_heights[corner->vertex] = vertex_height(self.surface, corner);
    }
    /* Seams first, as they move the vertices on them. */
    for (uint32_t corner = 0; corner < polygons->corners.count; corner++) {
        if (polygons->corners.items[corner].twin == PWK_EDGE_SEAM) {
            PWK_TRY(find_seam_heights(&self, corner));
        }
    }
    for (uint32_t corner = 0; corner < polygons->corners.count; corner++) {
        const uint32_t twin = polygons->corners.items[corner].twin;
        if (twin > corner && twin != PWK_EDGE_SEAM) {
            PWK_TRY(find_inner_heights(&self, corner));
        }
    }
    return PWK_OK;
}
