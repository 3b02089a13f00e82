/* Only ground makes a tile, and only triangles near its ground join it, so a sparse level costs what it
 * covers. */
#include "bake/src/driver/tiling.h"

typedef struct sorter {
    pwk_plan *context;
    pwk_arena *arena;
    PWK_ARRAY(pwk_tile_input) tiles;
    pwk_table by_place;
    pwk_keys memberships; /* pwk_key(tile, triangle). */
    uint32_t latest;      /* The tile that the latest triangle went to, as most of the next will. */
    pwk_rectangle inner;  /* Its cells that are in no other tile's margin. */
} sorter;

/* A triangle on its way into the tiles. */
typedef struct candidate {
    uint32_t index;
    bool is_ground;
    pwk_grid_triangle shape;
    pwk_extent extent;
} candidate;

static inline pwk_status add_membership(sorter *self, uint32_t tile, const candidate *triangle)
{
    self->tiles.items[tile].triangle_count++;
    self->tiles.items[tile].ground_count += triangle->is_ground;
    return PWK_PUSH(self->arena, self->memberships, pwk_key(tile, triangle->index));
}

/* `cells` are those of the triangle within the tile and its margin. */
static inline pwk_status add_if_needed(sorter *self, uint32_t index, const candidate *triangle,
                                       pwk_rectangle cells)
{
    pwk_tile_input *tile = &self->tiles.items[index];
    if (triangle->is_ground) {
        tile->ground =
            pwk_extent_union(tile->ground, (pwk_extent){cells, triangle->extent.low, triangle->extent.high});
    } else if (!pwk_needs_solid(&self->context->params, &triangle->shape, tile->ground)) {
        return PWK_OK;
    }
    return add_membership(self, index, triangle);
}

static pwk_status add_to_tile(sorter *self, int32_t x, int32_t z, const candidate *triangle)
{
    const pwk_bake_params *params = &self->context->params;
    const pwk_rectangle cells = pwk_tile_cells(params, x, z);
    uint32_t index = pwk_table_find(&self->by_place, pwk_tile_key(x, z));
    if (index == PWK_NONE && !triangle->is_ground) {
        return PWK_OK;
    }
    if (index == PWK_NONE) {
        index = self->tiles.count;
        PWK_TRY(
            PWK_PUSH(self->arena, self->tiles, (pwk_tile_input){.x = x, .z = z, .ground = pwk_no_extent()}));
        PWK_TRY(pwk_table_put(self->arena, &self->by_place, pwk_tile_key(x, z), index));
    }
    self->latest = index;
    self->inner = pwk_rectangle_grown(cells, -params->margin);
    return add_if_needed(
        self, index, triangle,
        pwk_rectangle_overlap(triangle->extent.cells, pwk_rectangle_grown(cells, params->margin)));
}

/* The cells that a triangle may touch within one row of tiles and its margin. */
static pwk_rectangle cells_in_tile_row(const pwk_bake_params *params, const candidate *triangle, int32_t z)
{
    const pwk_rectangle row = pwk_rectangle_grown(pwk_tile_cells(params, 0, z), params->margin + 2);
    const double north = (double)row.first_z * PWK_SUBCELLS;
    const double south = (double)(row.last_z + 1) * PWK_SUBCELLS;
    double west = triangle->shape.max.x;
    double east = triangle->shape.min.x;
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_grid_vertex a = triangle->shape.corners[i];
        const pwk_grid_vertex b = triangle->shape.corners[(i + 1) % 3];
        if (pwk_max(a.z, b.z) < north || pwk_min(a.z, b.z) > south) {
            continue;
        }
        const double slope = a.z == b.z ? 0 : (double)(b.x - a.x) / (b.z - a.z);
        const double from = a.x + slope * (pwk_clamp_real(a.z, north, south) - a.z);
        const double to = b.x + slope * (pwk_clamp_real(b.z, north, south) - b.z);
        west = PWK_MIN(west, PWK_MIN(from, to));
        east = PWK_MAX(east, PWK_MAX(from, to));
    }
    const pwk_rectangle cells = {pwk_round_down(west / PWK_SUBCELLS) - 1, row.first_z,
                                 pwk_round_down(east / PWK_SUBCELLS) + 1, row.last_z};
    return pwk_rectangle_overlap(cells, triangle->extent.cells);
}

/* Those of the tiles round a triangle that it may touch in one row. */
static pwk_rectangle tiles_in_row(const pwk_bake_params *params, const candidate *triangle,
                                  pwk_rectangle tiles, int32_t z)
{
    if (pwk_rectangle_area(tiles) <= 4) {
        return tiles;
    }
    return pwk_places_near(params->tile_size, cells_in_tile_row(params, triangle, z), params->margin);
}

/* Quicker for a solid that spans more places than there are tiles. It has to choose the same tiles, or the
 * hash of a tile's input would depend on the rest of the level. */
static pwk_status add_oversized_solid(sorter *self, const candidate *triangle, pwk_rectangle tiles)
{
    for (uint32_t index = 0; index < self->tiles.count; index++) {
        const pwk_tile_input *tile = &self->tiles.items[index];
        if (pwk_rectangle_holds(tiles, tile->x, tile->z)) {
            const pwk_rectangle row = tiles_in_row(&self->context->params, triangle, tiles, tile->z);
            if (tile->x >= row.first_x && tile->x <= row.last_x) {
                PWK_TRY(add_if_needed(self, index, triangle, triangle->extent.cells));
            }
        }
    }
    return PWK_OK;
}

static pwk_status add_to_tiles(sorter *self, candidate triangle)
{
    const pwk_bake_params *params = &self->context->params;
    const pwk_rectangle tiles = pwk_places_near(params->tile_size, triangle.extent.cells, params->margin);
    if (!triangle.is_ground && pwk_rectangle_area(tiles) > self->tiles.count) {
        return add_oversized_solid(self, &triangle, tiles);
    }
    for (int32_t z = tiles.first_z; z <= tiles.last_z; z++) {
        const pwk_rectangle row = tiles_in_row(params, &triangle, tiles, z);
        for (int32_t x = row.first_x; x <= row.last_x; x++) {
            PWK_TRY(add_to_tile(self, x, z, &triangle));
        }
    }
    return PWK_OK;
}

static inline pwk_status sort_triangle(sorter *self, uint32_t index, bool is_ground)
{
    const pwk_grid_triangle shape = pwk_context_triangle(self->context, index);
    const candidate triangle = {index, is_ground, shape, pwk_triangle_extent(&shape)};
    const pwk_rectangle cells = triangle.extent.cells;
    if (pwk_rectangle_holds(self->inner, cells.first_x, cells.first_z) &&
        pwk_rectangle_holds(self->inner, cells.last_x, cells.last_z)) {
        return add_if_needed(self, self->latest, &triangle, cells);
    }
    return add_to_tiles(self, triangle);
}

static pwk_status list_triangles(sorter *self)
{
    pwk_plan *context = self->context;
    PWK_TRY(PWK_NEW(context->arena, context->tile_triangles, self->memberships.count));
    uint32_t end = 0;
    for (uint32_t i = 0; i < self->tiles.count; i++) {
        end += self->tiles.items[i].triangle_count;
        self->tiles.items[i].first_triangle = end;
    }
    for (uint32_t i = self->memberships.count; i-- > 0;) {
        const uint64_t membership = self->memberships.items[i];
        context->tile_triangles[--self->tiles.items[pwk_key_rank(membership)].first_triangle] =
            pwk_key_index(membership);
    }
    return PWK_OK;
}

/* Leaves out the tiles that have ground in their margin alone. */
static pwk_status list_tiles(sorter *self)
{
    pwk_plan *context = self->context;
    uint64_t *places;
    PWK_TRY(PWK_NEW(self->arena, places, self->tiles.count));
    for (uint32_t i = 0; i < self->tiles.count; i++) {
        const pwk_tile_input *tile = &self->tiles.items[i];
        if (pwk_rectangles_meet(tile->ground.cells, pwk_tile_cells(&context->params, tile->x, tile->z))) {
            places[context->tile_count++] = pwk_tile_key(tile->x, tile->z);
        }
    }
    pwk_sort_keys(places, context->tile_count);
    PWK_TRY(PWK_NEW(context->arena, context->tiles, context->tile_count));
    for (uint32_t i = 0; i < context->tile_count; i++) {
        context->tiles[i] = self->tiles.items[pwk_table_find(&self->by_place, places[i])];
    }
    return PWK_OK;
}

static pwk_status sort_triangles(sorter *self)
{
    const pwk_plan *context = self->context;
    const uint32_t count = context->level.triangle_count;
    PWK_TRY(PWK_RESERVE(self->arena, self->memberships, (size_t)count + count / 2));
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        if (pwk_is_ground(context, triangle)) {
            PWK_TRY(sort_triangle(self, triangle, true));
        }
    }
    if (self->tiles.count == 0) {
        return PWK_OK;
    }
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        if (!pwk_is_ground(context, triangle) && context->facings[triangle] != PWK_FACES_NOWHERE) {
            PWK_TRY(sort_triangle(self, triangle, false));
        }
    }
    PWK_TRY(list_triangles(self));
    return list_tiles(self);
}

pwk_status pwk_sort_into_tiles(pwk_plan *context)
{
    sorter self = {.context = context, .inner = pwk_no_rectangle()};
    PWK_TRY(pwk_arena_create(&context->config.allocator, &self.arena));
    const pwk_status status = sort_triangles(&self);
    pwk_arena_destroy(self.arena);
    return status;
}
