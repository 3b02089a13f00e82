#include "bake/src/cache/bins.h"

#include "bake/src/base/footprint.h"

typedef struct binner {
    const pwk_plan *context;

    pwk_arena *arena;
    pwk_keys places;      /* In the order in which they were met. */
    pwk_table numbers;    /* From a place to its index there. */
    pwk_keys memberships; /* pwk_key(that index, triangle). */
} binner;

pwk_extent pwk_extent_of(const pwk_grid_vertex corners[3])
{
    const pwk_grid_triangle triangle = pwk_grid_triangle_of(corners[0], corners[1], corners[2]);
    return pwk_triangle_extent(&triangle);
}

/* Ground gets no span in the cells that it only touches, unless it is a line. */
static pwk_extent covered_by(const pwk_grid_vertex corners[3])
{
    const pwk_grid_triangle shape = pwk_grid_triangle_of(corners[0], corners[1], corners[2]);
    const pwk_rectangle cells = {pwk_cell_of(shape.min.x), pwk_cell_of(shape.min.z),
                                 pwk_cell_of(shape.max.x - 1), pwk_cell_of(shape.max.z - 1)};
    return pwk_rectangle_is_empty(cells) ? pwk_triangle_extent(&shape)
                                         : (pwk_extent){cells, shape.min.y, shape.max.y};
}

pwk_extent pwk_ground_extent(const pwk_grid_face *faces, uint32_t count, pwk_rectangle within)
{
    pwk_extent ground = pwk_no_extent();
    for (uint32_t i = 0; i < count; i++) {
        if (faces[i].is_ground) {
            pwk_extent face = covered_by(faces[i].corners);
            face.cells = pwk_rectangle_overlap(face.cells, within);
            ground = pwk_rectangle_is_empty(face.cells) ? ground : pwk_extent_union(ground, face);
        }
    }
    return ground;
}

pwk_grid_face pwk_context_face(const pwk_plan *context, uint32_t triangle)
{
    const pwk_grid_triangle shape = pwk_ordered_triangle(context, triangle);
    return (pwk_grid_face){{shape.corners[0], shape.corners[1], shape.corners[2]},
                           context->level.areas ? context->level.areas[triangle] : PWK_AREA_WALKABLE,
                           pwk_is_ground(context, triangle)};
}

/* ---- Sorting by place ---- */

static pwk_status add_membership(binner *self, pwk_tile_place place, uint32_t triangle)
{
    if (!pwk_scope_holds(&self->context->scope, place.x, place.z)) {
        return PWK_OK;
    }
    uint32_t number = pwk_table_find(&self->numbers, pwk_place_key(place));
    if (number == PWK_NONE) {
        number = self->places.count;
        PWK_TRY(PWK_PUSH(self->arena, self->places, pwk_place_key(place)));
        PWK_TRY(pwk_table_put(self->arena, &self->numbers, pwk_place_key(place), number));
    }
    return PWK_PUSH(self->arena, self->memberships, pwk_key(number, triangle));
}

/* The places of one row that a triangle may meet, with two cells to spare for the rasterizer's rounding. */
static pwk_rectangle places_in_row(const pwk_bake_params *params, const pwk_grid_vertex corners[3], int32_t z)
{
    const pwk_point at[3] = {pwk_vertex_in_cells(corners[0]), pwk_vertex_in_cells(corners[1]),
                             pwk_vertex_in_cells(corners[2])};
    const pwk_grid_segment edges[3] = {{at[0], at[1]}, {at[1], at[2]}, {at[2], at[0]}};
    const pwk_footprint footprint = pwk_footprint_of(edges, 3, 0);
    const int32_t reach = params->margin + 2;
    const pwk_rectangle row = pwk_rectangle_grown(pwk_tile_cells(params, 0, z), reach);
    return pwk_places_near(params->tile_size, pwk_footprint_rows(&footprint, row.first_z, row.last_z), reach);
}

static pwk_status add_triangle(binner *self, uint32_t triangle, pwk_bins *bins)
{
    const pwk_bake_params *params = &self->context->params;
    const pwk_grid_face face = pwk_context_face(self->context, triangle);
    const pwk_rectangle cells = pwk_extent_of(face.corners).cells;
    if (!face.is_ground &&
        pwk_max(cells.last_x - cells.first_x, cells.last_z - cells.first_z) > PWK_OVERSIZED_LENGTH) {
        return PWK_PUSH(self->arena, bins->oversized,
                        (pwk_oversized_triangle){{face.corners[0], face.corners[1], face.corners[2]}});
    }
    const pwk_rectangle places = pwk_places_near(params->tile_size, cells, params->margin);
    for (int32_t z = places.first_z; z <= places.last_z; z++) {
        const pwk_rectangle row = places.last_z - places.first_z > 1
                                      ? pwk_rectangle_overlap(places, places_in_row(params, face.corners, z))
                                      : places;
        for (int32_t x = row.first_x; x <= row.last_x; x++) {
            PWK_TRY(add_membership(self, (pwk_tile_place){x, z}, triangle));
        }
    }
    return PWK_OK;
}

static pwk_status fill_bins(binner *self, pwk_bins *bins)
{
    const pwk_keys *memberships = &self->memberships;
    uint32_t *ends; /* By number; then where the place's next triangle goes. */

    bins->place_count = self->places.count;
    PWK_TRY(PWK_NEW(self->arena, bins->places, bins->place_count));
    PWK_TRY(PWK_NEW_ZEROED(self->arena, ends, bins->place_count));
    PWK_TRY(PWK_NEW_ZEROED(self->arena, bins->firsts, (size_t)bins->place_count + 1));
    PWK_TRY(PWK_NEW(self->arena, bins->triangles, memberships->count));
    for (uint32_t i = 0; i < memberships->count; i++) {
        ends[pwk_key_rank(memberships->items[i])]++;
    }
    pwk_sort_keys(self->places.items, bins->place_count);
    for (uint32_t i = 0; i < bins->place_count; i++) {
        uint32_t *end = &ends[pwk_table_find(&self->numbers, self->places.items[i])];
        bins->places[i] = pwk_place_of_key(self->places.items[i]);
        bins->firsts[i + 1] = bins->firsts[i] + *end;
        *end = bins->firsts[i];
    }
    for (uint32_t i = 0; i < memberships->count; i++) {
        bins->triangles[ends[pwk_key_rank(memberships->items[i])]++] = pwk_key_index(memberships->items[i]);
    }
    return PWK_OK;
}

pwk_status pwk_bin_triangles(const pwk_plan *context, pwk_arena *arena, pwk_bins *bins)
{
    binner self = {.context = context, .arena = arena};
    *bins = (pwk_bins){0};
    for (uint32_t triangle = 0; triangle < context->level.triangle_count; triangle++) {
        if (context->facings[triangle] != PWK_FACES_NOWHERE) {
            PWK_TRY(add_triangle(&self, triangle, bins));
        }
    }
    return fill_bins(&self, bins);
}

/* ---- Voxelizing ---- */

bool pwk_oversized_affects(const pwk_bake_params *params, const pwk_oversized_triangle *triangle,
                           pwk_extent ground)
{
    const pwk_grid_triangle shape =
        pwk_grid_triangle_of(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
    return pwk_needs_solid(params, &shape, ground);
}

pwk_status pwk_add_oversized(const pwk_bake_params *params, const pwk_oversized_triangle *oversized,
                             uint32_t count, pwk_extent ground, pwk_arena *arena, pwk_grid_faces *faces)
{
    for (uint32_t i = 0; i < count; i++) {
        const pwk_grid_vertex *corners = oversized[i].corners;
        if (pwk_oversized_affects(params, &oversized[i], ground)) {
            PWK_TRY(
                PWK_PUSH(arena, *faces, (pwk_grid_face){.corners = {corners[0], corners[1], corners[2]}}));
        }
    }
    return PWK_OK;
}

pwk_status pwk_context_for_tile(const pwk_plan *parent, pwk_tile_place place, pwk_extent ground,
                                pwk_arena *arena, pwk_plan **context)
{
    pwk_tile_input *tile;
    PWK_TRY(PWK_NEW(arena, tile, 1));
    PWK_TRY(PWK_NEW(arena, *context, 1));
    *tile = (pwk_tile_input){.x = place.x, .z = place.z, .ground = ground};
    **context = *parent;
    (*context)->tiles = tile;
    (*context)->tile_count = 1;
    return PWK_OK;
}

pwk_status pwk_voxelize_faces(pwk_plan *context, const pwk_grid_faces *faces, pwk_arena *arena,
                              pwk_voxels **voxels)
{
    uint32_t *indices;
    pwk_area *areas;
    if (faces->count > UINT32_MAX / 3) {
        return PWK_ERROR_LIMIT;
    }
    PWK_TRY(PWK_NEW(arena, context->vertices, 3 * faces->count));
    PWK_TRY(PWK_NEW(arena, indices, 3 * faces->count));
    PWK_TRY(PWK_NEW(arena, areas, faces->count));
    PWK_TRY(PWK_NEW(arena, context->tile_triangles, faces->count));
    context->level = (pwk_level){.indices = indices, .triangle_count = faces->count, .areas = areas};
    context->tiles->triangle_count = faces->count;
    for (uint32_t i = 0, first_solid = faces->count; i < faces->count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            context->vertices[3 * i + corner] = faces->items[i].corners[corner];
            indices[3 * i + corner] = 3 * i + corner;
        }
        areas[i] = faces->items[i].area;
        context->tile_triangles[faces->items[i].is_ground ? context->tiles->ground_count++ : --first_solid] =
            i;
    }
    return pwk_voxelize(context, 0, arena, voxels);
}
