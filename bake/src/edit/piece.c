/* Pieces of geometry. A plan checks them and puts them on the grid, just as it does a level. */
#include "bake/src/edit/placement.h"

static pwk_rectangle places_of(const pwk_rules *rules, const pwk_bins *bins)
{
    pwk_rectangle places = pwk_no_rectangle();
    for (uint32_t i = 0; i < bins->place_count; i++) {
        const pwk_tile_place place = pwk_place_of_key(bins->places[i]);
        places = pwk_rectangle_union(places, (pwk_rectangle){place.x, place.z, place.x, place.z});
    }
    for (uint32_t i = 0; i < bins->giants.count; i++) {
        const pwk_rectangle cells = pwk_extent_of(bins->giants.items[i].corners).cells;
        places = pwk_rectangle_union(places, pwk_places_near(rules->tile_size, cells, rules->margin));
    }
    return places;
}

static size_t measure_arrays(const pwk_bins *bins)
{
    return bins->place_count * (sizeof(uint64_t) + sizeof(pwk_extent)) +
           ((size_t)bins->place_count + 1) * sizeof(uint32_t) +
           bins->firsts[bins->place_count] * sizeof(pwk_grid_face) + bins->giants.count * sizeof(pwk_giant);
}

static pwk_placed_piece copy_arrays(const pwk_plan *plan, const pwk_bins *bins, void *room)
{
    const uint32_t count = bins->place_count;
    uint64_t *places = room;
    pwk_extent *grounds = (void *)(places + count);
    uint32_t *firsts = (void *)(grounds + count);
    pwk_grid_face *faces = (void *)(firsts + count + 1);
    pwk_giant *giants = (void *)(faces + bins->firsts[count]);
    memcpy(firsts, bins->firsts, ((size_t)count + 1) * sizeof *firsts);
    for (uint32_t i = 0; i < firsts[count]; i++) {
        faces[i] = pwk_plan_face(plan, bins->triangles[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        places[i] = bins->places[i];
        grounds[i] = pwk_ground_extent(faces + firsts[i], firsts[i + 1] - firsts[i],
                                       pwk_place_square(&plan->rules, pwk_place_of_key(places[i])));
    }
    for (uint32_t i = 0; i < bins->giants.count; i++) {
        giants[i] = bins->giants.items[i];
    }
    return (pwk_placed_piece){places, count, grounds, firsts, faces, giants, bins->giants.count};
}

static pwk_status place_plan(const pwk_plan *plan, pwk_arena *scratch, pwk_placement **placement)
{
    pwk_bins bins;
    PWK_TRY(pwk_bin_triangles(plan, scratch, &bins));
    pwk_placement *made = pwk_allocate(&plan->config.allocator, sizeof *made + measure_arrays(&bins));
    if (!made) {
        return PWK_ERROR_MEMORY;
    }
    *made = (pwk_placement){.holders = 1,
                            .places = places_of(&plan->rules, &bins),
                            .is_piece = true,
                            .piece = copy_arrays(plan, &bins, made + 1)};
    *placement = made;
    return PWK_OK;
}

pwk_status pwk_place_piece(const pwk_plan *model, const pwk_level *piece, pwk_pose pose, pwk_arena *scratch,
                           pwk_placement **placement, pwk_error *error)
{
    const pwk_transform transform = pwk_transform_of(pose);
    pwk_vec3 *vertices;
    PWK_TRY(PWK_NEW(scratch, vertices, piece->vertex_count));
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        vertices[i] = pwk_transform_vertex(&transform, piece->vertices[i]);
    }
    pwk_level moved = *piece;
    moved.vertices = vertices;
    pwk_bake_config config = model->config;
    config.volume_count = 0;
    pwk_plan *plan;
    pwk_error cause;
    pwk_status status = pwk_plan_create(&moved, &config, &plan, &cause);
    if (status != PWK_OK) {
        return PWK_FAIL(error, status, "a bake would refuse the piece: %s", cause.message);
    }
    status = place_plan(plan, scratch, placement);
    pwk_plan_destroy(plan);
    return status;
}

static uint32_t find_bin(const pwk_placed_piece *piece, pwk_tile_place place)
{
    return pwk_find_key(piece->places, piece->place_count, pwk_place_key(place));
}

pwk_extent pwk_piece_ground(const pwk_placed_piece *piece, pwk_tile_place place)
{
    const uint32_t bin = find_bin(piece, place);
    return bin == PWK_NONE ? pwk_no_extent() : piece->grounds[bin];
}

bool pwk_piece_touches(const pwk_rules *rules, const pwk_placed_piece *piece, pwk_tile_place place,
                       pwk_extent ground)
{
    bool touches = find_bin(piece, place) != PWK_NONE;
    for (uint32_t i = 0; !touches && i < piece->giant_count; i++) {
        touches = pwk_giant_matters(rules, &piece->giants[i], ground);
    }
    return touches;
}

pwk_status pwk_add_piece_faces(const pwk_rules *rules, const pwk_placed_piece *piece, pwk_tile_place place,
                               pwk_extent ground, pwk_arena *arena, pwk_grid_faces *faces)
{
    const uint32_t bin = find_bin(piece, place);
    if (bin != PWK_NONE) {
        for (uint32_t i = piece->firsts[bin]; i < piece->firsts[bin + 1]; i++) {
            PWK_TRY(PWK_PUSH(arena, *faces, piece->faces[i]));
        }
    }
    return pwk_add_giants(rules, piece->giants, piece->giant_count, ground, arena, faces);
}
