#include "bake/src/explain/treads.h"

/* About 2 GB. */
#define MOST_TREADS 45000000u

/* One tile, as the two plans see it. */
typedef struct tile_reader {
    pwk_treads *treads;
    pwk_voxels *voxels;   /* Lenient. */
    pwk_surface *surface; /* Strict; NULL if that plan has no such tile. */
    uint8_t *kinds;       /* For each of its floors. */
    PWK_ARRAY(pwk_span) spans;
    pwk_keys order;
} tile_reader;

/* Spans of a column that touch. */
typedef struct pile {
    int32_t low, top;
    int32_t ground_low, ground_top; /* Of its highest ground; the top is -PWK_NO_SPAN if it has none. */
} pile;

/* ---- What the bake does ---- */

static pwk_status run_stages(tile_reader *self, uint32_t tile)
{
    pwk_arena *scratch = self->treads->scratch;
    pwk_voxels *voxels;
    PWK_TRY(pwk_voxelize(self->treads->inquiry->plan, tile, scratch, &voxels));
    PWK_TRY(pwk_filter_surface(voxels, scratch, &self->surface));
    const pwk_surface *surface = self->surface;
    PWK_TRY(PWK_NEW(scratch, self->kinds, surface->floor_count));
    pwk_mark_volumes(self->surface);
    for (uint32_t floor = 0; floor < surface->floor_count; floor++) {
        self->kinds[floor] = surface->areas[floor] == PWK_REMOVED ? PWK_TREAD_LEDGE
                             : pwk_is_walkable(surface, floor)    ? PWK_TREAD_ERODED
                                                                  : PWK_TREAD_FORBIDDEN;
    }
    PWK_TRY(pwk_erode(self->surface, scratch));
    for (uint32_t floor = 0; floor < surface->floor_count; floor++) {
        self->kinds[floor] = pwk_is_walkable(surface, floor) ? PWK_TREAD_WALKABLE : self->kinds[floor];
    }
    return PWK_OK;
}

/* The floor that a pile ends in, or 0. The cell is from the tile's corner. */
static uint32_t floor_on(const tile_reader *self, pwk_cell cell, pile solid)
{
    const pwk_surface *surface = self->surface;
    if (!surface || !pwk_rectangle_holds(pwk_window_cells(&surface->window), cell.x, cell.z)) {
        return 0;
    }
    const uint32_t column = pwk_window_column(&surface->window, cell.x, cell.z);
    for (uint32_t floor = surface->first_floors[column]; floor < surface->first_floors[column + 1]; floor++) {
        if (surface->tops[floor] >= solid.low - PWK_TOUCH && surface->tops[floor] <= solid.top + PWK_TOUCH) {
            return floor;
        }
    }
    return 0;
}

/* ---- Columns ---- */

static pwk_status add_tread(pwk_treads *self, pwk_tread tread)
{
    const pwk_inquiry *inquiry = self->inquiry;
    if (self->count == MOST_TREADS) {
        return PWK_FAIL(
            inquiry->error, PWK_ERROR_LIMIT,
            "explaining this would take more than %u cells of ground; cut the level down, or raise "
            "the cell size",
            MOST_TREADS);
    }
    if (self->count % PWK_TREADS_IN_CHUNK == 0) {
        pwk_tread_chunk chunk;
        PWK_TRY(PWK_NEW(inquiry->arena, chunk.treads, PWK_TREADS_IN_CHUNK));
        PWK_TRY(PWK_PUSH(inquiry->arena, self->chunks, chunk));
    }
    tread.record.cost = tread.parent = PWK_NONE;
    *pwk_tread_at(self, self->count++) = tread;
    return PWK_OK;
}

static pwk_status top_pile(tile_reader *self, pwk_cell cell, pile solid, int32_t ceiling)
{
    const pwk_rules *rules = self->treads->rules;
    const pwk_planned_tile *tile = self->voxels->window.tile;
    pwk_tread tread = {.cell = {tile->x * rules->tile_size + cell.x, tile->z * rules->tile_size + cell.z},
                       .low = solid.top,
                       .top = solid.top,
                       .ceiling = ceiling,
                       .kind = PWK_TREAD_RIDGE};
    const uint32_t floor = floor_on(self, cell, solid);
    if (floor) {
        tread.low = self->surface->lows[floor];
        tread.top = self->surface->tops[floor];
        tread.ceiling = self->surface->ceilings[floor];
        tread.kind = self->kinds[floor];
    } else if (solid.ground_top >= solid.top - rules->climb) {
        tread.low = solid.ground_low + solid.top - solid.ground_top;
        tread.kind = ceiling - solid.top < rules->headroom ? PWK_TREAD_CRAMPED : PWK_TREAD_UNFIT;
    } else if (solid.ground_top <= solid.top - rules->headroom) {
        return PWK_OK;
    }
    return add_tread(self->treads, tread);
}

/* Each span's `area` becomes whether it is ground. */
static pwk_status sort_spans(tile_reader *self, uint32_t column)
{
    const pwk_span_layer *layers[2] = {&self->voxels->solid, &self->voxels->ground};
    self->spans.count = self->order.count = 0;
    for (int32_t is_ground = 0; is_ground < 2; is_ground++) {
        for (pwk_span span = pwk_newest_span(layers[is_ground], column); pwk_is_span(span);
             span = pwk_older_span(layers[is_ground], span)) {
            PWK_TRY(PWK_PUSH(self->treads->scratch, self->order,
                             pwk_key(pwk_rank_of_integer(span.low), self->spans.count)));
            PWK_TRY(
                PWK_PUSH(self->treads->scratch, self->spans, (pwk_span){span.low, span.high, 0, is_ground}));
        }
    }
    pwk_sort_keys(self->order.items, self->order.count);
    return PWK_OK;
}

static pwk_status read_column(tile_reader *self, pwk_cell cell)
{
    PWK_TRY(sort_spans(self, pwk_window_column(&self->voxels->window, cell.x, cell.z)));
    pile solid = {0};
    for (uint32_t i = 0; i < self->order.count; i++) {
        const pwk_span span = self->spans.items[pwk_key_index(self->order.items[i])];
        if (i == 0 || span.low > solid.top + PWK_TOUCH) {
            PWK_TRY(i > 0 ? top_pile(self, cell, solid, span.low) : PWK_OK);
            solid = (pile){span.low, span.high, 0, -PWK_NO_SPAN};
        }
        solid.top = pwk_max(solid.top, span.high);
        if (span.area) {
            solid.ground_low = span.low > solid.ground_top + PWK_TOUCH ? span.low : solid.ground_low;
            solid.ground_top = pwk_max(solid.ground_top, span.high);
        }
    }
    return self->order.count > 0 ? top_pile(self, cell, solid, PWK_NO_CEILING) : PWK_OK;
}

static pwk_status read_tile(pwk_treads *self, uint32_t index, uint32_t strict_index)
{
    const int32_t size = self->rules->tile_size;
    tile_reader reader = {.treads = self};
    uint32_t *firsts;
    pwk_arena_reset(self->scratch);
    PWK_TRY(PWK_NEW(self->inquiry->arena, firsts, (size_t)(size * size + 1)));
    PWK_TRY(pwk_voxelize(self->lenient, index, self->scratch, &reader.voxels));
    PWK_TRY(strict_index != PWK_NONE ? run_stages(&reader, strict_index) : PWK_OK);
    const pwk_rectangle known = pwk_window_cells(&reader.voxels->window);
    for (int32_t column = 0; column < size * size; column++) {
        const pwk_cell cell = {column % size, column / size};
        firsts[column] = self->count;
        PWK_TRY(pwk_rectangle_holds(known, cell.x, cell.z) ? read_column(&reader, cell) : PWK_OK);
    }
    firsts[size * size] = self->count;
    self->tiles[index].firsts = firsts;
    return PWK_OK;
}

pwk_status pwk_treads_in(pwk_treads *self, pwk_cell cell, pwk_floor_range *range)
{
    const int32_t size = self->rules->tile_size;
    const pwk_cell tile = {pwk_divide_down(cell.x, size), pwk_divide_down(cell.z, size)};
    const uint64_t place = pwk_tile_key(tile.x, tile.z);
    const uint32_t index = pwk_table_find(&self->lenient_tiles, place);
    *range = (pwk_floor_range){0, 0};
    if (index != PWK_NONE) {
        PWK_TRY(self->tiles[index].firsts
                    ? PWK_OK
                    : read_tile(self, index, pwk_table_find(&self->strict_tiles, place)));
        const uint32_t *first =
            &self->tiles[index].firsts[(cell.z - tile.z * size) * size + cell.x - tile.x * size];
        *range = (pwk_floor_range){first[0], first[1]};
    }
    return PWK_OK;
}

/* ---- Setting up ---- */

static pwk_status index_tiles(const pwk_plan *plan, pwk_arena *arena, pwk_table *table)
{
    for (uint32_t i = 0; i < plan->tile_count; i++) {
        PWK_TRY(pwk_table_put(arena, table, pwk_tile_key(plan->tiles[i].x, plan->tiles[i].z), i));
    }
    return PWK_OK;
}

pwk_status pwk_treads_create(const pwk_inquiry *inquiry, pwk_treads *self)
{
    *self = (pwk_treads){.inquiry = inquiry, .rules = &inquiry->plan->rules};
    pwk_bake_config config = inquiry->plan->config;
    config.agent.max_slope = PWK_MAX(config.agent.max_slope, (float)PWK_STEEPEST_TREAD);
    config.winding = PWK_WINDING_BOTH;
    PWK_TRY(pwk_plan_create_trusted(inquiry->level, &config, &self->lenient, inquiry->error));
    PWK_TRY(pwk_arena_create(&config.allocator, &self->scratch));
    PWK_TRY(PWK_NEW_ZEROED(inquiry->arena, self->tiles, self->lenient->tile_count));
    PWK_TRY(index_tiles(self->lenient, inquiry->arena, &self->lenient_tiles));
    return index_tiles(inquiry->plan, inquiry->arena, &self->strict_tiles);
}

void pwk_treads_free(pwk_treads *self)
{
    pwk_plan_destroy(self->lenient);
    pwk_arena_destroy(self->scratch);
}
