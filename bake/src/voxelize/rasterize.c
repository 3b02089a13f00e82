/* Conservative voxelization, a row of cells at a time. Compiled once for each instruction set.
 *
 * A triangle meets a box exactly when its plane does and its three projections along the axes do (Schwarz and
 * Seidel, "Fast parallel surface and solid voxelization on GPUs", 2010). So the heights it has within a cell
 * are those of its plane over the cell, cut down to those it has within the cell's row and column. Nothing is
 * clipped, and all is measured from the triangle's own first cell, so every tile that sees a cell gets the
 * same span for it. */
#include "bake/src/voxelize/rasterize.h"

#include "common/src/base/simd.h"

/* A range of values for each row or column of the triangle that lies in the window. */
typedef struct ranges {
    float *lows, *highs;
} ranges;

typedef struct rasterizer {
    pwk_arena *arena;
    pwk_span_set *set;
    pwk_rectangle clip;   /* Cells of the world that receive spans. */
    pwk_rectangle window; /* Cells of the world that are stored. */
    int32_t width;
    int64_t outward; /* 1 if counter-clockwise triangles face outward, else -1. */
    bool out_of_memory;
    ranges row_widths, row_heights, column_heights;
} rasterizer;

/* A triangle measured from its first cell and its lowest point. */
typedef struct local_triangle {
    float x[3], y[3], z[3];
    pwk_rectangle cells;   /* Of the world. */
    pwk_rectangle visible; /* Those within the clip. */
    int32_t bottom, top;
    int32_t area;
} local_triangle;

/* The heights of a plane over the cell (x, z) are from low to high, plus x and z times the slopes. */
typedef struct plane {
    float slope_x, slope_z, low, high;
} plane;

/* Merges a span into each of the first `count` lanes' columns, starting at `column`. */
static inline void add_spans(rasterizer *self, uint32_t column, int32_t count, pwk_ints low, pwk_ints high,
                             int32_t area)
{
    pwk_span_set *set = self->set;
    const pwk_mask active = pwk_ints_greater(pwk_ints_all(count), pwk_ints_counting_from(0));
    const pwk_ints old_low = pwk_ints_load(set->lows + column);
    const pwk_ints old_high = pwk_ints_load(set->highs + column);
    const pwk_ints touch = pwk_ints_all(PWK_SPAN_MERGE_GAP);
    const pwk_mask apart =
        pwk_mask_and(active, pwk_mask_or(pwk_ints_greater(low, pwk_ints_add(old_high, touch)),
                                         pwk_ints_greater(old_low, pwk_ints_add(high, touch))));
    const pwk_mask occupied = pwk_ints_greater(pwk_ints_all(PWK_NO_SPAN), old_low);
    for (uint32_t lanes = pwk_mask_bits(pwk_mask_and(apart, occupied)); lanes; lanes &= lanes - 1) {
        self->out_of_memory |=
            pwk_move_to_overflow(set, column + pwk_lowest_bit(lanes), self->arena) != PWK_OK;
    }
    const pwk_ints merged_low = pwk_ints_select(active, pwk_ints_min(low, old_low), old_low);
    const pwk_ints merged_high = pwk_ints_select(active, pwk_ints_max(high, old_high), old_high);
    pwk_ints_store(set->lows + column, pwk_ints_select(apart, low, merged_low));
    pwk_ints_store(set->highs + column, pwk_ints_select(apart, high, merged_high));
    if (set->areas) {
        const pwk_ints old_area = pwk_ints_load(set->areas + column);
        const pwk_ints merged = pwk_ints_select(active, pwk_ints_max(pwk_ints_all(area), old_area), old_area);
        pwk_ints_store(set->areas + column, pwk_ints_select(apart, pwk_ints_all(area), merged));
    }
}

static inline uint32_t column_of(const rasterizer *self, int32_t x, int32_t z)
{
    return (uint32_t)((z - self->window.first_z) * self->width + x - self->window.first_x);
}

static inline pwk_floats clamp_lanes(pwk_floats values, pwk_floats low, pwk_floats high)
{
    return pwk_floats_min(pwk_floats_max(values, low), high);
}

/* For the strips of u from first to last, each one cell wide, finds the triangle's range of v. */
static inline void measure_strips(const float u[3], const float v[3], int32_t first, int32_t last,
                                  ranges result)
{
    const float slopes[3] = {u[1] == u[0] ? 0 : (v[1] - v[0]) / (u[1] - u[0]),
                             u[2] == u[1] ? 0 : (v[2] - v[1]) / (u[2] - u[1]),
                             u[0] == u[2] ? 0 : (v[0] - v[2]) / (u[0] - u[2])};
    for (int32_t strip = first; strip <= last; strip += PWK_LANES) {
        const pwk_floats start = pwk_ints_to_floats(pwk_ints_counting_from(strip));
        const pwk_floats end = pwk_floats_add(start, pwk_floats_all(1));
        pwk_floats low = pwk_floats_all(INFINITY);
        pwk_floats high = pwk_floats_all(-INFINITY);
        for (uint32_t a = 0; a < 3; a++) {
            const uint32_t b = a == 2 ? 0 : a + 1;
            const pwk_floats least = pwk_floats_all(PWK_MIN(u[a], u[b]));
            const pwk_floats most = pwk_floats_all(PWK_MAX(u[a], u[b]));
            const pwk_floats entry = pwk_floats_subtract(pwk_floats_max(start, least), pwk_floats_all(u[a]));
            const pwk_floats exit = pwk_floats_subtract(pwk_floats_min(end, most), pwk_floats_all(u[a]));
            const pwk_floats from =
                pwk_floats_add(pwk_floats_all(v[a]), pwk_floats_multiply(entry, pwk_floats_all(slopes[a])));
            const pwk_floats to =
                pwk_floats_add(pwk_floats_all(v[a]), pwk_floats_multiply(exit, pwk_floats_all(slopes[a])));
            const pwk_mask missed = pwk_floats_greater(entry, exit);
            low = pwk_floats_select(missed, low, pwk_floats_min(low, pwk_floats_min(from, to)));
            high = pwk_floats_select(missed, high, pwk_floats_max(high, pwk_floats_max(from, to)));
        }
        pwk_floats_store(result.lows + (strip - first), low);
        pwk_floats_store(result.highs + (strip - first), high);
    }
}

static inline pwk_ints round_heights(const local_triangle *triangle, pwk_floats heights)
{
    const pwk_floats within =
        clamp_lanes(heights, pwk_floats_all(0), pwk_floats_all((float)(triangle->top - triangle->bottom)));
    return pwk_ints_add(pwk_floats_truncate(pwk_floats_add(within, pwk_floats_all(0.5f))),
                        pwk_ints_all(triangle->bottom));
}

static inline void measure_rows(const local_triangle *triangle, const float values[3], ranges result)
{
    measure_strips(triangle->z, values, triangle->visible.first_z - triangle->cells.first_z,
                   triangle->visible.last_z - triangle->cells.first_z, result);
}

static inline void measure_columns(const local_triangle *triangle, ranges result)
{
    measure_strips(triangle->x, triangle->y, triangle->visible.first_x - triangle->cells.first_x,
                   triangle->visible.last_x - triangle->cells.first_x, result);
}

/* The visible cells of one row; `row` counts from the first visible one. */
static inline pwk_rectangle cells_of_row(const rasterizer *self, const local_triangle *triangle, int32_t row)
{
    const int32_t origin = triangle->cells.first_x;
    const int32_t first =
        pwk_min(origin + (int32_t)(self->row_widths.lows[row] + (float)PWK_GRAZE), triangle->cells.last_x);
    const int32_t last = pwk_max(origin + (int32_t)(self->row_widths.highs[row] - (float)PWK_GRAZE), first);
    const int32_t z = triangle->visible.first_z + row;
    return (pwk_rectangle){pwk_max(first, triangle->visible.first_x), z,
                           pwk_min(last, triangle->visible.last_x), z};
}

static void add_within_row(rasterizer *self, const local_triangle *triangle)
{
    const pwk_rectangle cells = triangle->visible;
    measure_columns(triangle, self->column_heights);
    for (int32_t x = cells.first_x; x <= cells.last_x; x += PWK_LANES) {
        const pwk_floats low = pwk_floats_load(self->column_heights.lows + (x - cells.first_x));
        const pwk_floats high = pwk_floats_load(self->column_heights.highs + (x - cells.first_x));
        add_spans(self, column_of(self, x, cells.first_z), cells.last_x - x + 1, round_heights(triangle, low),
                  round_heights(triangle, high), triangle->area);
    }
}

static void add_within_column(rasterizer *self, const local_triangle *triangle)
{
    const pwk_rectangle cells = triangle->visible;
    measure_rows(triangle, triangle->y, self->row_heights);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        const pwk_floats low = pwk_floats_all(self->row_heights.lows[z - cells.first_z]);
        const pwk_floats high = pwk_floats_all(self->row_heights.highs[z - cells.first_z]);
        add_spans(self, column_of(self, cells.first_x, z), 1, round_heights(triangle, low),
                  round_heights(triangle, high), triangle->area);
    }
}

static void add_horizontal(rasterizer *self, const local_triangle *triangle)
{
    const pwk_ints height = pwk_ints_all(triangle->bottom);
    measure_rows(triangle, triangle->x, self->row_widths);
    for (int32_t row = 0; row <= triangle->visible.last_z - triangle->visible.first_z; row++) {
        const pwk_rectangle cells = cells_of_row(self, triangle, row);
        for (int32_t x = cells.first_x; x <= cells.last_x; x += PWK_LANES) {
            add_spans(self, column_of(self, x, cells.first_z), cells.last_x - x + 1, height, height,
                      triangle->area);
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
                             slope_z * (0.5 - (double)triangle->z[0]);
    const double spread = (fabs(slope_x) + fabs(slope_z)) / 2;
    return (plane){(float)slope_x, (float)slope_z, (float)(at_centre - spread), (float)(at_centre + spread)};
}

static inline void add_sloped_row(rasterizer *self, const local_triangle *triangle, plane slope, int32_t row)
{
    const pwk_rectangle cells = cells_of_row(self, triangle, row);
    const float row_rise = slope.slope_z * (float)(cells.first_z - triangle->cells.first_z);
    const pwk_floats row_low = pwk_floats_all(self->row_heights.lows[row]);
    const pwk_floats row_high = pwk_floats_all(self->row_heights.highs[row]);
    for (int32_t x = cells.first_x; x <= cells.last_x; x += PWK_LANES) {
        const int32_t strip = x - triangle->visible.first_x;
        const pwk_floats least = pwk_floats_max(row_low, pwk_floats_load(self->column_heights.lows + strip));
        const pwk_floats most = pwk_floats_min(row_high, pwk_floats_load(self->column_heights.highs + strip));
        const pwk_floats rise =
            pwk_floats_multiply(pwk_floats_all(slope.slope_x),
                                pwk_ints_to_floats(pwk_ints_counting_from(x - triangle->cells.first_x)));
        const pwk_floats low =
            clamp_lanes(pwk_floats_add(rise, pwk_floats_all(slope.low + row_rise)), least, most);
        const pwk_floats high =
            clamp_lanes(pwk_floats_add(rise, pwk_floats_all(slope.high + row_rise)), least, most);
        add_spans(self, column_of(self, x, cells.first_z), cells.last_x - x + 1, round_heights(triangle, low),
                  round_heights(triangle, high), triangle->area);
    }
}

static void add_sloped(rasterizer *self, const local_triangle *triangle, pwk_grid_normal normal)
{
    const plane slope = plane_of(triangle, normal);
    measure_rows(triangle, triangle->x, self->row_widths);
    measure_rows(triangle, triangle->y, self->row_heights);
    measure_columns(triangle, self->column_heights);
    for (int32_t row = 0; row <= triangle->visible.last_z - triangle->visible.first_z; row++) {
        add_sloped_row(self, triangle, slope, row);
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
    local_triangle triangle = {
        .cells = cells_of_triangle(self, shape), .bottom = shape->min.y, .top = shape->max.y, .area = area};
    const pwk_rectangle cells = triangle.cells;
    triangle.visible = pwk_rectangle_overlap(cells, self->clip);
    if (pwk_rectangle_is_empty(triangle.visible)) {
        return;
    }
    if ((cells.first_x == cells.last_x) & (cells.first_z == cells.last_z)) {
        add_spans(self, column_of(self, cells.first_x, cells.first_z), 1, pwk_ints_all(triangle.bottom),
                  pwk_ints_all(triangle.top), area);
        return;
    }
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
        add_triangle(self, &shape, self->set->areas ? context->level.areas[triangles[i]] : 0);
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
    PWK_TRY(create_ranges(arena, voxels->window.depth, &self.row_widths));
    PWK_TRY(create_ranges(arena, voxels->window.depth, &self.row_heights));
    PWK_TRY(create_ranges(arena, voxels->window.width, &self.column_heights));

    self.set = &voxels->ground;
    self.clip = tile->ground.cells;
    add_triangles(&self, context, triangles, tile->ground_count);

    self.set = &voxels->solid;
    self.clip = self.window;
    add_solids(&self, voxels);
    if (self.out_of_memory) {
        return PWK_ERROR_MEMORY;
    }
    return PWK_OK;
}
