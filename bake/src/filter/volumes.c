#include "bake/src/filter/volumes.h"

static pwk_bounds bounds_of(const pwk_volume *volume)
{
    if (volume->shape != PWK_VOLUME_POLYGON) {
        return volume->bounds;
    }
    pwk_bounds bounds = pwk_bounds_empty();
    for (uint32_t i = 0; i < volume->outline_count; i++) {
        pwk_bounds_add(&bounds, volume->outline[i]);
    }
    return bounds;
}

/* By the parity of the edges that a ray towards +x crosses. */
static bool is_inside_outline(const pwk_volume *volume, pwk_point point)
{
    bool inside = false;
    pwk_point a = pwk_plan_of(volume->outline[volume->outline_count - 1]);
    for (uint32_t i = 0; i < volume->outline_count; i++) {
        const pwk_point b = pwk_plan_of(volume->outline[i]);
        inside ^=
            (a.z > point.z) != (b.z > point.z) && point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z);
        a = b;
    }
    return inside;
}

static bool covers(const pwk_volume *volume, pwk_point point)
{
    const pwk_point min = pwk_plan_of(volume->bounds.min);
    const pwk_point max = pwk_plan_of(volume->bounds.max);
    if (volume->shape == PWK_VOLUME_POLYGON) {
        return is_inside_outline(volume, point);
    }
    if (volume->shape == PWK_VOLUME_BOX) {
        return point.x >= min.x && point.x <= max.x && point.z >= min.z && point.z <= max.z;
    }
    const pwk_point on_unit_disc = {2 * (point.x - min.x) / (max.x - min.x) - 1,
                                    2 * (point.z - min.z) / (max.z - min.z) - 1};
    return pwk_dot(on_unit_disc, on_unit_disc) <= 1;
}

/* The cell whose centre is at a coordinate, as a fraction, clamped so that it fits an integer. */
static double centre_at(const pwk_bake_params *params, float coordinate)
{
    const double cell = (double)coordinate / (double)params->settings.cell_size - 0.5;
    return pwk_clamp_real(cell, -2.0 * PWK_GRID_LIMIT, 2.0 * PWK_GRID_LIMIT);
}

pwk_rectangle pwk_volume_cells(const pwk_bake_params *params, const pwk_volume *volume)
{
    const pwk_bounds bounds = bounds_of(volume);
    return (pwk_rectangle){
        pwk_round_down(centre_at(params, bounds.min.x)), pwk_round_down(centre_at(params, bounds.min.z)),
        pwk_round_up(centre_at(params, bounds.max.x)), pwk_round_up(centre_at(params, bounds.max.z))};
}

/* ---- Outlines ---- */

static pwk_point in_cells(const pwk_bake_params *params, pwk_vec3 point)
{
    const double size = (double)params->settings.cell_size;
    return (pwk_point){(double)point.x / size, (double)point.z / size};
}

static pwk_vec3 corner_of(const pwk_volume *volume, uint32_t index)
{
    if (volume->shape == PWK_VOLUME_POLYGON) {
        return volume->outline[index % volume->outline_count];
    }
    return (pwk_vec3){index % 4 < 2 ? volume->bounds.min.x : volume->bounds.max.x, 0,
                      (index + 1) % 4 < 2 ? volume->bounds.min.z : volume->bounds.max.z};
}

static pwk_status outline_volume(const pwk_bake_params *params, const pwk_volume *volume,
                                 const pwk_outliner *outliner)
{
    if (volume->shape == PWK_VOLUME_CYLINDER) {
        const pwk_point min = in_cells(params, volume->bounds.min);
        const pwk_point centre = pwk_point_between(min, in_cells(params, volume->bounds.max), 0.5);
        return pwk_outline_ellipse(outliner, centre, pwk_point_minus(centre, min));
    }
    for (uint32_t i = 0; i < (volume->shape == PWK_VOLUME_POLYGON ? volume->outline_count : 4); i++) {
        const pwk_grid_segment side = {in_cells(params, corner_of(volume, i)),
                                       in_cells(params, corner_of(volume, i + 1))};
        PWK_TRY(pwk_outline_segment(outliner, side));
    }
    return PWK_OK;
}

/* ---- Marking ---- */

typedef struct marker {
    pwk_surface *surface;
    const pwk_volume *volume;
    pwk_rectangle cells; /* Of the world: those of the window that the volume may mark. */
    int32_t low, high;
} marker;

static marker marker_of(pwk_surface *surface, const pwk_volume *volume)
{
    const pwk_bake_params *params = &surface->window.context->params;
    return (marker){
        surface, volume,
        pwk_rectangle_overlap(pwk_volume_cells(params, volume), pwk_window_in_world(&surface->window)),
        pwk_round_height((double)volume->bounds.min.y / params->height_unit) - 1,
        pwk_round_height((double)volume->bounds.max.y / params->height_unit) + 1};
}

static bool covers_centre(const marker *self, pwk_grid_cell cell)
{
    const double size = (double)self->surface->window.context->params.settings.cell_size;
    return covers(self->volume, (pwk_point){(double)(float)((cell.x + 0.5) * size),
                                            (double)(float)((cell.z + 0.5) * size)});
}

static void mark_cell(const marker *self, pwk_grid_cell cell)
{
    if (!pwk_rectangle_holds(self->cells, cell.x, cell.z)) {
        return;
    }
    pwk_surface *surface = self->surface;
    const pwk_grid_cell origin = pwk_window_origin(&surface->window);
    const uint32_t column = pwk_window_column(&surface->window, cell.x - origin.x, cell.z - origin.z);
    for (uint32_t span = pwk_first_span_from(surface, column, self->low);
         span < surface->first_spans[column + 1]; span++) {
        const int32_t twice_height = surface->lows[span] + surface->tops[span];
        if (surface->areas[span] != PWK_REMOVED && twice_height >= 2 * self->low &&
            twice_height <= 2 * self->high) {
            surface->areas[span] = self->volume->area;
        }
    }
}

static void mark_centres(const marker *self)
{
    for (int32_t z = self->cells.first_z; z <= self->cells.last_z; z++) {
        for (int32_t x = self->cells.first_x; x <= self->cells.last_x; x++) {
            if (covers_centre(self, (pwk_grid_cell){x, z})) {
                mark_cell(self, (pwk_grid_cell){x, z});
            }
        }
    }
}

static pwk_grid_cell cell_at(int32_t along, int32_t across, bool is_along_x)
{
    return is_along_x ? (pwk_grid_cell){along, across} : (pwk_grid_cell){across, along};
}

/* Where a side passes between two centres that are both outside, the volume is thinner than a cell. It gets
 * the cell that it is in, so that no way across it is left unmarked. */
static void mark_thin_parts(const marker *self, pwk_grid_segment side, bool is_along_x)
{
    const pwk_point a = is_along_x ? side.a : (pwk_point){side.a.z, side.a.x};
    const pwk_point b = is_along_x ? side.b : (pwk_point){side.b.z, side.b.x};
    const int32_t first = pwk_max(pwk_round_up(PWK_MIN(a.z, b.z) - 0.5),
                                  is_along_x ? self->cells.first_z : self->cells.first_x);
    const int32_t last = pwk_min(pwk_round_down(PWK_MAX(a.z, b.z) - 0.5),
                                 is_along_x ? self->cells.last_z : self->cells.last_x);
    for (int32_t row = first; row <= last && a.z != b.z; row++) {
        const double along = a.x + (b.x - a.x) * (row + 0.5 - a.z) / (b.z - a.z);
        const int32_t before = pwk_round_down(along - 0.5);
        if (!covers_centre(self, cell_at(before, row, is_along_x)) &&
            !covers_centre(self, cell_at(before + 1, row, is_along_x))) {
            mark_cell(self, cell_at(pwk_round_down(along), row, is_along_x));
        }
    }
}

/* One that lies between four centres crosses no line from one to another. */
static void mark_if_tiny(const marker *self)
{
    const pwk_bake_params *params = &self->surface->window.context->params;
    const pwk_rectangle all = pwk_volume_cells(params, self->volume);
    if (all.last_x - all.first_x <= 1 && all.last_z - all.first_z <= 1) {
        const pwk_bounds bounds = bounds_of(self->volume);
        mark_cell(self,
                  (pwk_grid_cell){
                      pwk_round((centre_at(params, bounds.min.x) + centre_at(params, bounds.max.x)) / 2),
                      pwk_round((centre_at(params, bounds.min.z) + centre_at(params, bounds.max.z)) / 2)});
    }
}

static pwk_status mark_side(void *context, pwk_grid_segment side)
{
    mark_thin_parts(context, side, true);
    mark_thin_parts(context, side, false);
    return PWK_OK;
}

void pwk_mark_volumes(pwk_surface *surface)
{
    for (uint32_t i = 0; surface && i < surface->window.context->config.volume_count; i++) {
        marker self = marker_of(surface, &surface->window.context->config.volumes[i]);
        if (!pwk_rectangle_is_empty(self.cells)) {
            mark_centres(&self);
            mark_if_tiny(&self);
            (void)outline_volume(&surface->window.context->params, self.volume,
                                 &(pwk_outliner){self.cells, mark_side, &self});
        }
    }
}

pwk_status pwk_outline_forbidden_volumes(pwk_surface *surface, pwk_arena *arena, pwk_outline_edges *edges)
{
    const pwk_plan *context = surface->window.context;
    for (uint32_t i = 0; i < context->config.volume_count; i++) {
        const marker self = marker_of(surface, &context->config.volumes[i]);
        if (self.volume->area == PWK_AREA_NOT_WALKABLE && !pwk_rectangle_is_empty(self.cells)) {
            pwk_outline_list list = {arena, edges, self.low, self.high};
            PWK_TRY(outline_volume(&context->params, self.volume,
                                   &(pwk_outliner){self.cells, pwk_list_outline_edge, &list}));
        }
    }
    return PWK_OK;
}
