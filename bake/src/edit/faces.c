#include "bake/src/edit/faces.h"

#include "bake/src/scope.h"

typedef struct binner {
    const pwk_plan *plan;
    pwk_scope scope;
    pwk_arena *arena;
    pwk_keys places;      /* In the order in which they were met. */
    pwk_table numbers;    /* From a place to its index there. */
    pwk_keys memberships; /* That index above a triangle. */
} binner;

pwk_extent pwk_extent_of(const pwk_grid_vertex corners[3])
{
    pwk_extent extent = pwk_no_extent();
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_grid_vertex at = corners[i];
        const pwk_rectangle cells = {pwk_cell_of(at.x - 1), pwk_cell_of(at.z - 1), pwk_cell_of(at.x),
                                     pwk_cell_of(at.z)};
        extent = pwk_extent_union(extent, (pwk_extent){cells, at.y, at.y});
    }
    return extent;
}

pwk_extent pwk_ground_extent(const pwk_grid_face *faces, uint32_t count, pwk_rectangle within)
{
    pwk_extent ground = pwk_no_extent();
    for (uint32_t i = 0; i < count; i++) {
        if (faces[i].is_ground) {
            pwk_extent face = pwk_extent_of(faces[i].corners);
            face.cells = pwk_rectangle_overlap(face.cells, within);
            ground = pwk_rectangle_is_empty(face.cells) ? ground : pwk_extent_union(ground, face);
        }
    }
    return ground;
}

pwk_grid_face pwk_plan_face(const pwk_plan *plan, uint32_t triangle)
{
    const pwk_grid_triangle shape = pwk_plan_triangle(plan, triangle);
    return (pwk_grid_face){{shape.corners[0], shape.corners[1], shape.corners[2]},
                           plan->level.areas ? plan->level.areas[triangle] : PWK_AREA_WALKABLE,
                           pwk_is_ground(plan, triangle)};
}

/* ---- Sorting by place ---- */

static pwk_status add_membership(binner *self, pwk_tile_place place, uint32_t triangle)
{
    if (!pwk_scope_holds(&self->scope, place.x, place.z)) {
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

static pwk_point in_cells(pwk_grid_vertex vertex)
{
    return (pwk_point){(double)vertex.x / PWK_SUBCELLS, (double)vertex.z / PWK_SUBCELLS};
}

/* The places of one row that a triangle may meet, with two cells to spare for the rasterizer's rounding. */
static pwk_rectangle places_in_row(const pwk_rules *rules, const pwk_grid_vertex corners[3], int32_t z)
{
    const pwk_point at[3] = {in_cells(corners[0]), in_cells(corners[1]), in_cells(corners[2])};
    const pwk_segment edges[3] = {{at[0], at[1]}, {at[1], at[2]}, {at[2], at[0]}};
    const pwk_footprint footprint = pwk_footprint_of(edges, 3, 0);
    const int32_t reach = rules->margin + 2;
    const pwk_rectangle row = pwk_rectangle_grown(pwk_tile_cells(rules, 0, z), reach);
    return pwk_places_near(rules->tile_size, pwk_footprint_rows(&footprint, row.first_z, row.last_z), reach);
}

static pwk_status add_triangle(binner *self, uint32_t triangle, pwk_bins *bins)
{
    const pwk_rules *rules = &self->plan->rules;
    const pwk_grid_face face = pwk_plan_face(self->plan, triangle);
    const pwk_rectangle cells = pwk_extent_of(face.corners).cells;
    if (!face.is_ground &&
        pwk_max(cells.last_x - cells.first_x, cells.last_z - cells.first_z) > PWK_GIANT_LENGTH) {
        return PWK_PUSH(self->arena, bins->giants,
                        (pwk_giant){{face.corners[0], face.corners[1], face.corners[2]}});
    }
    const pwk_rectangle places = pwk_places_near(rules->tile_size, cells, rules->margin);
    for (int32_t z = places.first_z; z <= places.last_z; z++) {
        const pwk_rectangle row = places.last_z - places.first_z > 1
                                      ? pwk_rectangle_overlap(places, places_in_row(rules, face.corners, z))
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
    bins->places = self->places.items;
    bins->place_count = self->places.count;
    PWK_TRY(PWK_NEW_ZEROED(self->arena, ends, bins->place_count));
    PWK_TRY(PWK_NEW_ZEROED(self->arena, bins->firsts, (size_t)bins->place_count + 1));
    PWK_TRY(PWK_NEW(self->arena, bins->triangles, memberships->count));
    for (uint32_t i = 0; i < memberships->count; i++) {
        ends[pwk_key_rank(memberships->items[i])]++;
    }
    pwk_sort_keys(bins->places, bins->place_count);
    for (uint32_t i = 0; i < bins->place_count; i++) {
        uint32_t *end = &ends[pwk_table_find(&self->numbers, bins->places[i])];
        bins->firsts[i + 1] = bins->firsts[i] + *end;
        *end = bins->firsts[i];
    }
    for (uint32_t i = 0; i < memberships->count; i++) {
        bins->triangles[ends[pwk_key_rank(memberships->items[i])]++] = pwk_key_index(memberships->items[i]);
    }
    return PWK_OK;
}

pwk_status pwk_bin_triangles(const pwk_plan *plan, pwk_arena *arena, pwk_bins *bins)
{
    binner self = {.plan = plan, .scope = pwk_scope_of(&plan->config), .arena = arena};
    *bins = (pwk_bins){0};
    for (uint32_t triangle = 0; triangle < plan->level.triangle_count; triangle++) {
        if (plan->facings[triangle] != PWK_FACES_NOWHERE) {
            PWK_TRY(add_triangle(&self, triangle, bins));
        }
    }
    return fill_bins(&self, bins);
}

uint32_t pwk_find_key(const uint64_t *keys, uint32_t count, uint64_t key)
{
    uint32_t at = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        at += keys[at + left / 2] <= key ? left / 2 : 0;
    }
    return count > 0 && keys[at] == key ? at : PWK_NONE;
}

/* ---- Voxelizing ---- */

bool pwk_giant_matters(const pwk_rules *rules, const pwk_giant *giant, pwk_extent ground)
{
    const pwk_extent own = pwk_extent_of(giant->corners);
    return pwk_rectangles_meet(own.cells, pwk_rectangle_grown(ground.cells, 1)) &&
           own.high >= ground.low - rules->climb && own.low <= ground.high + rules->climb + rules->headroom;
}

pwk_status pwk_add_giants(const pwk_rules *rules, const pwk_giant *giants, uint32_t count, pwk_extent ground,
                          pwk_arena *arena, pwk_grid_faces *faces)
{
    for (uint32_t i = 0; i < count; i++) {
        const pwk_grid_vertex *corners = giants[i].corners;
        if (pwk_giant_matters(rules, &giants[i], ground)) {
            PWK_TRY(
                PWK_PUSH(arena, *faces, (pwk_grid_face){.corners = {corners[0], corners[1], corners[2]}}));
        }
    }
    return PWK_OK;
}

pwk_status pwk_plan_place(const pwk_plan *model, pwk_tile_place place, pwk_rectangle cells, pwk_arena *arena,
                          pwk_plan **plan)
{
    pwk_planned_tile *tile;
    PWK_TRY(PWK_NEW(arena, tile, 1));
    PWK_TRY(PWK_NEW(arena, *plan, 1));
    *tile = (pwk_planned_tile){.x = place.x, .z = place.z, .ground = cells};
    **plan = *model;
    (*plan)->tiles = tile;
    (*plan)->tile_count = 1;
    return PWK_OK;
}

pwk_status pwk_voxelize_faces(pwk_plan *plan, const pwk_grid_faces *faces, pwk_arena *arena,
                              pwk_voxels **voxels)
{
    uint32_t *indices;
    pwk_area *areas;
    if (faces->count > UINT32_MAX / 3) {
        return PWK_ERROR_LIMIT;
    }
    PWK_TRY(PWK_NEW(arena, plan->vertices, 3 * faces->count));
    PWK_TRY(PWK_NEW(arena, indices, 3 * faces->count));
    PWK_TRY(PWK_NEW(arena, areas, faces->count));
    PWK_TRY(PWK_NEW(arena, plan->tile_triangles, faces->count));
    plan->level = (pwk_level){.indices = indices, .triangle_count = faces->count, .areas = areas};
    plan->tiles->triangle_count = faces->count;
    for (uint32_t i = 0, first_solid = faces->count; i < faces->count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            plan->vertices[3 * i + corner] = faces->items[i].corners[corner];
            indices[3 * i + corner] = 3 * i + corner;
        }
        areas[i] = faces->items[i].area;
        plan->tile_triangles[faces->items[i].is_ground ? plan->tiles->ground_count++ : --first_solid] = i;
    }
    return pwk_voxelize(plan, 0, arena, voxels);
}
