/* Conservative voxelization, a row of cells at a time. Compiled once for each instruction set.
 *
 * A triangle meets a box exactly when its plane does and its three projections along the axes do (Schwarz and
 * Seidel, "Fast parallel surface and solid voxelization on GPUs", 2010). So the heights it has within a cell
 * are those of its plane over the cell, cut down to those it has within the cell's row and column. Nothing is
 * clipped, and all is measured from the triangle's own first cell, so every tile that sees a cell gets the
 * same span for it. */
#include "bake/src/voxelize/rasterize.h"

#include "common/src/base/simd.h"

/* For each row or column of the triangle that lies in the window. Heights have a half added, so that
 * truncating rounds them. */
typedef struct ranges {
    float *lows, *highs;
} ranges;

typedef struct rasterizer {
    pwk_arena *arena;
    pwk_span_set set;
    pwk_rectangle clip;   /* Cells of the world that receive spans. */
    pwk_rectangle window; /* Cells of the world that are stored. */
    int32_t width;
    int64_t outward; /* 1 if counter-clockwise triangles face outward, else -1. */
    bool out_of_memory;
    ranges row_heights, column_heights;
    int32_t *row_firsts, *row_ends; /* Cells from the first visible one. */
} rasterizer;

/* A triangle measured from its first cell and its lowest point. */
typedef struct local_triangle {
    float x[3], y[3], z[3];
    int32_t last_cell;                      /* Along x. */
    int32_t first_x, first_z, width, depth; /* Of its cells within the clip. */
    size_t column;                          /* The first of those. */
    int32_t bottom, top;
    int32_t area;
} local_triangle;

/* The heights of a plane over the cell (x, z) are from low to high, plus x and z times the slopes. They have
 * a half added too. */
typedef struct plane {
    float slope_x, slope_z, low, high;
} plane;

/* ---- Adding spans ---- */

static void empty_column(rasterizer *self, size_t column)
{
    pwk_span_set *set = &self->set;
    self->out_of_memory |= pwk_move_to_overflow(set, (uint32_t)column, self->arena) != PWK_OK;
    set->lows[column] = PWK_NO_SPAN;
    set->highs[column] = -PWK_NO_SPAN;
    if (set->areas) {
        set->areas[column] = 0;
    }
}

static inline void add_span(rasterizer *self, size_t column, int32_t low, int32_t high, int32_t area)
{
    pwk_span_set *set = &self->set;
    if (set->lows[column] != PWK_NO_SPAN &&
        (low > set->highs[column] + PWK_SPAN_MERGE_GAP || set->lows[column] > high + PWK_SPAN_MERGE_GAP)) {
        empty_column(self, column);
    }
    set->lows[column] = pwk_min(set->lows[column], low);
    set->highs[column] = pwk_max(set->highs[column], high);
    if (set->areas) {
        set->areas[column] = pwk_max(set->areas[column], area);
    }
}

static inline void merge_areas(int32_t *areas, pwk_mask is_added, pwk_mask is_apart, int32_t area)
{
    const pwk_ints old = pwk_ints_select(is_apart, pwk_ints_all(0), pwk_ints_load(areas));
    pwk_ints_store(areas, pwk_ints_select(is_added, pwk_ints_max(pwk_ints_all(area), old), old));
}

/* Merges a span into each of the first `count` lanes' columns, starting at `column`. Where the old or the new
 * one is missing, the gap wraps round to below zero. */
static inline void add_spans(rasterizer *self, size_t column, int32_t count, pwk_ints low, pwk_ints high,
                             int32_t area)
{
    pwk_span_set *set = &self->set;
    int32_t *lows = set->lows + column;
    int32_t *highs = set->highs + column;
    const pwk_mask is_added = pwk_ints_greater(pwk_ints_all(count), pwk_ints_counting_from(0));
    low = pwk_ints_select(is_added, low, pwk_ints_all(PWK_NO_SPAN));
    high = pwk_ints_select(is_added, high, pwk_ints_all(-PWK_NO_SPAN));
    const pwk_ints old_low = pwk_ints_load(lows);
    const pwk_ints old_high = pwk_ints_load(highs);
    const pwk_ints gap = pwk_ints_subtract(pwk_ints_max(low, old_low), pwk_ints_min(high, old_high));
    const pwk_mask is_apart = pwk_ints_greater(gap, pwk_ints_all(PWK_SPAN_MERGE_GAP));
    for (uint32_t lanes = pwk_mask_bits(is_apart); lanes; lanes &= lanes - 1) {
        self->out_of_memory |=
            pwk_move_to_overflow(set, (uint32_t)column + pwk_lowest_bit(lanes), self->arena) != PWK_OK;
    }
    pwk_ints_store(lows, pwk_ints_select(is_apart, low, pwk_ints_min(low, old_low)));
    pwk_ints_store(highs, pwk_ints_select(is_apart, high, pwk_ints_max(high, old_high)));
    if (set->areas) {
        merge_areas(set->areas + column, is_added, is_apart, area);
    }
}

/* ---- Strips ---- */

static inline pwk_floats clamp_lanes(pwk_floats values, pwk_floats low, pwk_floats high)
{
    return pwk_floats_min(pwk_floats_max(values, low), high);
}

typedef struct lane_ranges {
    pwk_floats low, high;
} lane_ranges;

/* For the strips of u from `first` on, each one cell wide, finds the triangle's range of v. */
static inline lane_ranges measure_strips(const float u[3], const float v[3], int32_t first)
{
    const pwk_floats start = pwk_ints_to_floats(pwk_ints_counting_from(first));
    const pwk_floats end = pwk_floats_add(start, pwk_floats_all(1));
    lane_ranges found = {pwk_floats_all(INFINITY), pwk_floats_all(-INFINITY)};
    for (uint32_t a = 0; a < 3; a++) {
        const uint32_t b = a == 2 ? 0 : a + 1;
        const pwk_floats ends[2] = {pwk_floats_all(u[a]), pwk_floats_all(u[b])};
        const pwk_floats slope = pwk_floats_all(u[b] == u[a] ? 0 : (v[b] - v[a]) / (u[b] - u[a]));
        const pwk_floats entry =
            pwk_floats_subtract(pwk_floats_max(start, pwk_floats_min(ends[0], ends[1])), ends[0]);
        const pwk_floats exit =
            pwk_floats_subtract(pwk_floats_min(end, pwk_floats_max(ends[0], ends[1])), ends[0]);
        const pwk_floats from = pwk_floats_add(pwk_floats_all(v[a]), pwk_floats_multiply(entry, slope));
        const pwk_floats to = pwk_floats_add(pwk_floats_all(v[a]), pwk_floats_multiply(exit, slope));
        const pwk_mask missed = pwk_floats_greater(entry, exit);
        found.low = pwk_floats_select(missed, found.low, pwk_floats_min(found.low, pwk_floats_min(from, to)));
        found.high =
            pwk_floats_select(missed, found.high, pwk_floats_max(found.high, pwk_floats_max(from, to)));
    }
    return found;
}

static inline void measure_heights(const local_triangle *triangle, const float u[3], int32_t first,
                                   int32_t count, ranges result)
{
    const pwk_floats zero = pwk_floats_all(0);
    const pwk_floats half = pwk_floats_all(0.5f);
    const pwk_floats top = pwk_floats_all((float)(triangle->top - triangle->bottom));
    for (int32_t i = 0; i < count; i += PWK_LANES) {
        const lane_ranges heights = measure_strips(u, triangle->y, first + i);
        pwk_floats_store(result.lows + i, pwk_floats_add(clamp_lanes(heights.low, zero, top), half));
        pwk_floats_store(result.highs + i, pwk_floats_add(clamp_lanes(heights.high, zero, top), half));
    }
}

static inline void measure_row_heights(const rasterizer *self, const local_triangle *triangle)
{
    measure_heights(triangle, triangle->z, triangle->first_z, triangle->depth, self->row_heights);
}

static inline void measure_column_heights(const rasterizer *self, const local_triangle *triangle)
{
    measure_heights(triangle, triangle->x, triangle->first_x, triangle->width, self->column_heights);
}

/* A row has at least one cell, unless that is out of sight. */
static inline void measure_row_widths(const rasterizer *self, const local_triangle *triangle)
{
    const pwk_floats graze = pwk_floats_all((float)PWK_GRAZE);
    const pwk_floats zero = pwk_floats_all(0);
    const pwk_floats last_cell = pwk_floats_all((float)triangle->last_cell);
    const pwk_ints hidden = pwk_ints_all(triangle->first_x);
    for (int32_t i = 0; i < triangle->depth; i += PWK_LANES) {
        const lane_ranges x = measure_strips(triangle->z, triangle->x, triangle->first_z + i);
        const pwk_floats first = clamp_lanes(pwk_floats_add(x.low, graze), zero, last_cell);
        const pwk_floats last = clamp_lanes(pwk_floats_subtract(x.high, graze), first, last_cell);
        const pwk_ints end = pwk_ints_add(pwk_floats_truncate(last), pwk_ints_all(1));
        pwk_ints_store(self->row_firsts + i,
                       pwk_ints_max(pwk_ints_subtract(pwk_floats_truncate(first), hidden), pwk_ints_all(0)));
        pwk_ints_store(self->row_ends + i,
                       pwk_ints_min(pwk_ints_subtract(end, hidden), pwk_ints_all(triangle->width)));
    }
}

/* ---- Triangles ---- */

static inline pwk_ints to_heights(pwk_floats above_bottom, int32_t bottom)
{
    return pwk_ints_add(pwk_floats_truncate(above_bottom), pwk_ints_all(bottom));
}

static void add_within_row(rasterizer *self, const local_triangle *triangle)
{
    const ranges heights = self->column_heights;
    measure_column_heights(self, triangle);
    for (int32_t x = 0; x < triangle->width; x += PWK_LANES) {
        add_spans(self, triangle->column + (size_t)x, triangle->width - x,
                  to_heights(pwk_floats_load(heights.lows + x), triangle->bottom),
                  to_heights(pwk_floats_load(heights.highs + x), triangle->bottom), triangle->area);
    }
}

static void add_within_column(rasterizer *self, const local_triangle *triangle)
{
    const ranges heights = self->row_heights;
    const local_triangle own = *triangle;
    const size_t stride = (size_t)self->width;
    measure_row_heights(self, triangle);
    for (size_t z = 0, column = own.column; z < (size_t)own.depth; z++, column += stride) {
        add_span(self, column, own.bottom + (int32_t)heights.lows[z], own.bottom + (int32_t)heights.highs[z],
                 own.area);
    }
}

static void add_horizontal(rasterizer *self, const local_triangle *triangle)
{
    const local_triangle own = *triangle;
    const pwk_ints height = pwk_ints_all(own.bottom);
    measure_row_widths(self, triangle);
    for (size_t z = 0, row = own.column; z < (size_t)own.depth; z++, row += (size_t)self->width) {
        for (int32_t x = self->row_firsts[z], end = self->row_ends[z]; x < end; x += PWK_LANES) {
            add_spans(self, row + (size_t)x, end - x, height, height, own.area);
        }
    }
}

static plane plane_of(const local_triangle *triangle, pwk_grid_normal normal)
{
    if (normal.y == 0) {
        return (plane){0, 0, -INFINITY, INFINITY};
    }
    const double per_cell = -PWK_SUBCELLS / (double)normal.y;
    const double slope_x = (double)normal.x * per_cell;
    const double slope_z = (double)normal.z * per_cell;
    const double at_centre = (double)triangle->y[0] + slope_x * (0.5 - (double)triangle->x[0]) +
                             slope_z * (0.5 - (double)triangle->z[0]) + 0.5;
    const double spread = (fabs(slope_x) + fabs(slope_z)) / 2;
    return (plane){(float)slope_x, (float)slope_z, (float)(at_centre - spread), (float)(at_centre + spread)};
}

static inline void add_sloped_row(rasterizer *self, const local_triangle *triangle, plane slope,
                                  ranges columns, int32_t z)
{
    const size_t row = triangle->column + (size_t)(z * self->width);
    const float row_rise = slope.slope_z * (float)(triangle->first_z + z);
    for (int32_t x = self->row_firsts[z], end = self->row_ends[z]; x < end; x += PWK_LANES) {
        const pwk_floats least =
            pwk_floats_max(pwk_floats_all(self->row_heights.lows[z]), pwk_floats_load(columns.lows + x));
        const pwk_floats most =
            pwk_floats_min(pwk_floats_all(self->row_heights.highs[z]), pwk_floats_load(columns.highs + x));
        const pwk_floats rise = pwk_floats_add(
            pwk_floats_all(row_rise),
            pwk_floats_multiply(pwk_floats_all(slope.slope_x),
                                pwk_ints_to_floats(pwk_ints_counting_from(triangle->first_x + x))));
        const pwk_floats low = clamp_lanes(pwk_floats_add(rise, pwk_floats_all(slope.low)), least, most);
        const pwk_floats high = clamp_lanes(pwk_floats_add(rise, pwk_floats_all(slope.high)), least, most);
        add_spans(self, row + (size_t)x, end - x, to_heights(low, triangle->bottom),
                  to_heights(high, triangle->bottom), triangle->area);
    }
}

static void add_sloped(rasterizer *self, const local_triangle *triangle, pwk_grid_normal normal)
{
    const local_triangle own = *triangle;
    const plane slope = plane_of(triangle, normal);
    const ranges columns = self->column_heights;
    measure_row_widths(self, triangle);
    measure_row_heights(self, triangle);
    measure_column_heights(self, triangle);
    for (int32_t z = 0; z < own.depth; z++) {
        add_sloped_row(self, &own, slope, columns, z);
    }
}

/* A wall that lies exactly on a border between cells goes into the one behind it, inside its solid. */
static inline pwk_rectangle cells_of_triangle(const rasterizer *self, const pwk_grid_triangle *shape)
{
    pwk_rectangle cells = {pwk_cell_of(shape->min.x), pwk_cell_of(shape->min.z),
                           pwk_cell_of(shape->max.x - 1), pwk_cell_of(shape->max.z - 1)};
    if (pwk_rectangle_is_empty(cells)) {
        const pwk_grid_normal normal = pwk_grid_triangle_normal(shape);
        cells.first_x -= (cells.first_x > cells.last_x) & (normal.x * self->outward > 0);
        cells.first_z -= (cells.first_z > cells.last_z) & (normal.z * self->outward > 0);
        cells.last_x = pwk_max(cells.last_x, cells.first_x);
        cells.last_z = pwk_max(cells.last_z, cells.first_z);
    }
    return cells;
}

static inline void add_triangle(rasterizer *self, const pwk_grid_triangle *shape, int32_t area)
{
    const pwk_rectangle cells = cells_of_triangle(self, shape);
    const pwk_rectangle visible = pwk_rectangle_overlap(cells, self->clip);
    if (pwk_rectangle_is_empty(visible)) {
        return;
    }
    const size_t column = (size_t)((visible.first_z - self->window.first_z) * self->width + visible.first_x -
                                   self->window.first_x);
    if ((cells.first_x == cells.last_x) & (cells.first_z == cells.last_z)) {
        add_span(self, column, shape->min.y, shape->max.y, area);
        return;
    }
    local_triangle triangle = {.last_cell = cells.last_x - cells.first_x,
                               .first_x = visible.first_x - cells.first_x,
                               .first_z = visible.first_z - cells.first_z,
                               .width = visible.last_x - visible.first_x + 1,
                               .depth = visible.last_z - visible.first_z + 1,
                               .column = column,
                               .bottom = shape->min.y,
                               .top = shape->max.y,
                               .area = area};
    for (uint32_t i = 0; i < 3; i++) {
        triangle.x[i] = (float)(shape->corners[i].x - cells.first_x * PWK_SUBCELLS) / PWK_SUBCELLS;
        triangle.y[i] = (float)(shape->corners[i].y - triangle.bottom);
        triangle.z[i] = (float)(shape->corners[i].z - cells.first_z * PWK_SUBCELLS) / PWK_SUBCELLS;
    }
    if (cells.first_z == cells.last_z) {
        add_within_row(self, &triangle);
    } else if (cells.first_x == cells.last_x) {
        add_within_column(self, &triangle);
    } else if (triangle.bottom == triangle.top) {
        add_horizontal(self, &triangle);
    } else {
        add_sloped(self, &triangle, pwk_grid_triangle_normal(shape));
    }
}

static void add_triangles(rasterizer *self, const pwk_plan *context, const uint32_t *triangles,
                          uint32_t count)
{
    for (uint32_t i = 0; i < count && !self->out_of_memory; i++) {
        const pwk_grid_triangle shape = pwk_context_triangle(context, triangles[i]);
        add_triangle(self, &shape, self->set.areas ? context->level.areas[triangles[i]] : 0);
    }
}

/* Only those that may be a step, a wall or a ceiling to some ground. */
static void add_solids(rasterizer *self, const pwk_voxels *voxels)
{
    const pwk_window *window = &voxels->window;
    const uint32_t *triangles = pwk_tile_triangles(window->context, window->tile);
    const uint32_t end = window->tile->triangle_count;
    uint32_t near[256];
    for (uint32_t first = window->tile->ground_count, last; first < end; first = last) {
        last = first + PWK_MIN(end - first, sizeof near / sizeof *near);
        const uint32_t count = pwk_select_boxes(&voxels->near_ground, window->boxes, first, last, near);
        for (uint32_t i = 0; i < count; i++) {
            near[i] = triangles[near[i]];
        }
        add_triangles(self, window->context, near, count);
    }
}

static pwk_status create_ranges(pwk_arena *arena, int32_t count, ranges *made)
{
    PWK_TRY(PWK_NEW_ZEROED(arena, made->lows, (size_t)count + 2 * PWK_MAX_LANES));
    return PWK_NEW_ZEROED(arena, made->highs, (size_t)count + 2 * PWK_MAX_LANES);
}

pwk_status PWK_KERNEL(pwk_rasterize)(pwk_voxels *voxels, pwk_arena *arena)
{
    const pwk_plan *context = voxels->window.context;
    const pwk_tile_input *tile = voxels->window.tile;
    const uint32_t *triangles = pwk_tile_triangles(context, tile);
    rasterizer self = {.arena = arena,
                       .window = pwk_window_in_world(&voxels->window),
                       .width = voxels->window.width,
                       .outward = pwk_outward_sign(&context->params) < 0 ? -1 : 1};
    PWK_TRY(PWK_NEW(arena, self.row_firsts, (size_t)voxels->window.depth + PWK_MAX_LANES));
    PWK_TRY(PWK_NEW(arena, self.row_ends, (size_t)voxels->window.depth + PWK_MAX_LANES));
    PWK_TRY(create_ranges(arena, voxels->window.depth, &self.row_heights));
    PWK_TRY(create_ranges(arena, voxels->window.width, &self.column_heights));

    self.set = voxels->ground;
    self.clip = tile->ground.cells;
    add_triangles(&self, context, triangles, tile->ground_count);
    voxels->ground = self.set;

    self.set = voxels->solid;
    self.clip = self.window;
    add_solids(&self, voxels);
    voxels->solid = self.set;
    if (self.out_of_memory) {
        return PWK_ERROR_MEMORY;
    }
    return PWK_OK;
}
