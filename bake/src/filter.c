/* The step and headroom filters, which find the floors in each column of voxels. */
#include "bake/src/surface.h"

/* One piece of ground in the column at hand. */
typedef struct candidate {
    int32_t low, high;
    int32_t step; /* The top of whatever lies on it and is low enough to walk over. */
    int32_t ceiling;
    int32_t area;
} candidate;

typedef struct column_filter {
    const pwk_voxels *voxels;
    pwk_surface *surface;
    pwk_arena *arena;
    int32_t climb, headroom;
    PWK_ARRAY(pwk_span) spans;
    pwk_keys order;
    PWK_ARRAY(candidate) candidates;
} column_filter;

static inline candidate candidate_of(pwk_span span)
{
    return (candidate){span.low, span.high, span.high, PWK_NO_CEILING, span.area};
}

static pwk_status sort_ground(column_filter *self, pwk_span span)
{
    self->spans.count = 0;
    self->order.count = 0;
    for (; pwk_is_span(span); span = pwk_older_span(&self->voxels->ground, span)) {
        PWK_TRY(
            PWK_PUSH(self->arena, self->order, pwk_key(pwk_rank_of_integer(span.low), self->spans.count)));
        PWK_TRY(PWK_PUSH(self->arena, self->spans, span));
    }
    pwk_sort_keys(self->order.items, self->order.count);
    return PWK_OK;
}

/* Unites the spans that touch. Each piece of ground is the ceiling of the one below. */
static pwk_status stack_ground(column_filter *self, pwk_span newest)
{
    PWK_TRY(sort_ground(self, newest));
    self->candidates.count = 0;
    PWK_TRY(PWK_RESERVE(self->arena, self->candidates, self->order.count));
    candidate *last = self->candidates.items;
    *last = candidate_of(self->spans.items[pwk_key_index(self->order.items[0])]);
    for (uint32_t i = 1; i < self->order.count; i++) {
        const pwk_span span = self->spans.items[pwk_key_index(self->order.items[i])];
        if (span.low <= last->high + 1) {
            last->step = last->high = pwk_max(last->high, span.high);
            last->area = pwk_max(last->area, span.area);
        } else {
            last->ceiling = span.low;
            *++last = candidate_of(span);
        }
    }
    self->candidates.count = (uint32_t)(last - self->candidates.items) + 1;
    return PWK_OK;
}

/* A solid is a step if its top is within climbing reach, and otherwise a ceiling, however low. */
static inline void put_solid_on(candidate *ground, pwk_span solid, int32_t climb)
{
    const bool too_high = solid.high > ground->high + climb;
    ground->step = pwk_max(ground->step, too_high ? ground->step : solid.high);
    ground->ceiling = pwk_min(ground->ceiling, too_high ? solid.low : PWK_NO_CEILING);
}

static uint32_t count_below(const candidate *candidates, uint32_t count, int32_t height)
{
    uint32_t below = 0;
    for (; count > 1; count -= count / 2) {
        below += candidates[below + count / 2].high < height ? count / 2 : 0;
    }
    return below + (candidates[below].high < height);
}

/* A solid concerns the ground it passes through, and the first piece that is wholly beneath it. */
static void put_solid_on_stack(column_filter *self, pwk_span solid)
{
    candidate *candidates = self->candidates.items;
    for (uint32_t i = count_below(candidates, self->candidates.count, solid.high); i-- > 0;) {
        put_solid_on(&candidates[i], solid, self->climb);
        if (candidates[i].high < solid.low) {
            break;
        }
    }
}

static inline void keep_if_room(column_filter *self, const candidate *ground, pwk_cell cell)
{
    pwk_surface *surface = self->surface;
    const uint32_t floor = surface->floor_count;
    surface->heights[floor] =
        (pwk_floor_heights){ground->low + ground->step - ground->high, ground->step, ground->ceiling};
    surface->cells[floor] = cell;
    surface->areas[floor] = (pwk_area)ground->area;
    surface->floor_count = floor + (ground->ceiling - ground->step >= self->headroom);
}

static pwk_status filter_stack(column_filter *self, uint32_t column, pwk_cell cell)
{
    const pwk_span_layer *solids = &self->voxels->solid;
    PWK_TRY(stack_ground(self, pwk_newest_span(&self->voxels->ground, column)));
    for (pwk_span solid = pwk_newest_span(solids, column); pwk_is_span(solid);
         solid = pwk_older_span(solids, solid)) {
        put_solid_on_stack(self, solid);
    }
    for (uint32_t i = 0; i < self->candidates.count; i++) {
        keep_if_room(self, &self->candidates.items[i], cell);
    }
    return PWK_OK;
}

static inline pwk_status filter_column(column_filter *self, uint32_t column, pwk_cell cell)
{
    const pwk_span_layer *solids = &self->voxels->solid;
    const pwk_span newest = pwk_newest_span(&self->voxels->ground, column);
    if (newest.older) {
        return filter_stack(self, column, cell);
    }
    if (pwk_is_span(newest)) {
        candidate ground = candidate_of(newest);
        for (pwk_span solid = pwk_newest_span(solids, column); pwk_is_span(solid);
             solid = pwk_older_span(solids, solid)) {
            put_solid_on(&ground, solid, self->climb);
        }
        keep_if_room(self, &ground, cell);
    }
    return PWK_OK;
}

static pwk_status create_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface *surface)
{
    const uint32_t column_count = pwk_window_column_count(&voxels->window);
    const size_t most_floors = (size_t)column_count + voxels->ground.shelved.count + 1;
    if (most_floors >= PWK_EDGE_SEAM / PWK_SIDE_COUNT) {
        return PWK_ERROR_LIMIT;
    }
    *surface = (pwk_surface){.window = voxels->window, .floor_count = 1};
    PWK_TRY(PWK_NEW(arena, surface->first_floors, column_count + 1));
    PWK_TRY(PWK_NEW(arena, surface->heights, most_floors));
    PWK_TRY(PWK_NEW(arena, surface->cells, most_floors));
    PWK_TRY(PWK_NEW(arena, surface->areas, most_floors));
    surface->heights[0] = (pwk_floor_heights){0};
    surface->cells[0] = (pwk_cell){INT16_MIN, INT16_MIN};
    surface->areas[0] = PWK_REMOVED;
    return PWK_OK;
}

static pwk_status find_floors(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface *surface)
{
    const pwk_rules *rules = &voxels->window.plan->rules;
    const pwk_rectangle cells = pwk_window_cells(&voxels->window);
    column_filter self = {.voxels = voxels,
                          .surface = surface,
                          .arena = arena,
                          .climb = rules->climb,
                          .headroom = rules->headroom};
    uint32_t column = 0;
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        for (int32_t x = cells.first_x; x <= cells.last_x; x++, column++) {
            surface->first_floors[column] = surface->floor_count;
            PWK_TRY(filter_column(&self, column, (pwk_cell){(int16_t)x, (int16_t)z}));
        }
    }
    surface->first_floors[column] = surface->floor_count;
    return PWK_OK;
}

pwk_status pwk_filter_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface **surface)
{
    if (!voxels || !arena || !surface) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(PWK_NEW(arena, *surface, 1));
    PWK_TRY(create_surface(voxels, arena, *surface));
    PWK_TRY(find_floors(voxels, arena, *surface));
    PWK_TRY(PWK_NEW_ZEROED(arena, (*surface)->links, (*surface)->floor_count));
    pwk_link_floors(*surface, voxels);
    return PWK_OK;
}
