#include "bake/src/edit/retile.h"

#include "bake/src/erode.h"
#include "bake/src/finish.h"

static pwk_status gather_pieces(const pwk_rules *rules, const pwk_recipe *recipe, pwk_arena *arena,
                                pwk_grid_faces *faces)
{
    for (uint32_t i = 0; i < recipe->edit_count; i++) {
        if (recipe->edits[i].placement->is_piece) {
            PWK_TRY(pwk_add_piece_faces(rules, &recipe->edits[i].placement->piece, recipe->place,
                                        recipe->ground, arena, faces));
        }
    }
    return PWK_OK;
}

/* Spans merge by union, so it does not matter that the pieces come first, nor that a giant may be in the
 * cache as well. */
static pwk_status find_eroded_floors(const pwk_base *base, const pwk_recipe *recipe, pwk_arena *arena,
                                     pwk_surface **surface)
{
    const pwk_cache *cache = &base->cache;
    const uint32_t entry = pwk_find_cache_entry(cache, recipe->place);
    pwk_grid_faces faces = {0};
    pwk_plan *plan;
    pwk_voxels *voxels;
    PWK_TRY(pwk_plan_place(&base->model, recipe->place, recipe->ground.cells, arena, &plan));
    PWK_TRY(gather_pieces(&plan->rules, recipe, arena, &faces));
    if (faces.count == 0) {
        PWK_TRY(pwk_unpack_surface(pwk_packed_voxels(cache, entry), &base->summaries[entry], plan, arena,
                                   surface));
        pwk_mark_volumes(*surface);
        return PWK_OK;
    }
    PWK_TRY(pwk_add_giants(&plan->rules, cache->giants, cache->header.giant_count, recipe->ground, arena,
                           &faces));
    PWK_TRY(pwk_voxelize_faces(plan, &faces, arena, &voxels));
    if (entry != PWK_NONE) {
        PWK_TRY(pwk_unpack_voxels(pwk_packed_voxels(cache, entry), &base->summaries[entry], arena, voxels));
        /* The filter takes this for the most spans of ground that a column can hold. */
        plan->tiles->ground_count += base->summaries[entry].ground_sheet_count;
    }
    PWK_TRY(pwk_filter_surface(voxels, arena, surface));
    pwk_mark_volumes(*surface);
    return pwk_erode(*surface, arena);
}

/* The floors in the rows that lie within the radius of some cells of the world. */
static pwk_floor_range rows_near(const pwk_surface *surface, pwk_rectangle cells)
{
    const pwk_window *window = &surface->window;
    const pwk_rules *rules = &window->plan->rules;
    const int32_t north = window->tile->z * rules->tile_size + window->first_z;
    const int32_t first = pwk_clamp(cells.first_z - rules->erosion_reach - north, 0, window->depth);
    const int32_t end = pwk_clamp(cells.last_z + rules->erosion_reach + 1 - north, first, window->depth);
    return (pwk_floor_range){surface->first_floors[first * window->width],
                             surface->first_floors[end * window->width]};
}

/* In the order of their areas, so that the highest wins whatever the order of the edits. */
static pwk_status apply_carvers(const pwk_recipe *recipe, pwk_arena *arena, pwk_surface *surface)
{
    pwk_keys order = {0};
    for (uint32_t i = 0; i < recipe->edit_count; i++) {
        if (!recipe->edits[i].placement->is_piece) {
            PWK_TRY(PWK_PUSH(arena, order, pwk_key(recipe->edits[i].placement->carver.area, i)));
        }
    }
    pwk_sort_keys(order.items, order.count);
    pwk_rectangle carved = pwk_no_rectangle();
    for (uint32_t i = 0; i < order.count; i++) {
        const pwk_placed_carver *carver = &recipe->edits[pwk_key_index(order.items[i])].placement->carver;
        pwk_carve(carver, surface);
        carved = pwk_rectangle_union(carved, carver->footprint.cells);
    }
    return pwk_erode_further(surface, rows_near(surface, carved), arena);
}

pwk_status pwk_retile(const pwk_base *base, const pwk_recipe *recipe, pwk_arena *scratch, pwk_arena *results,
                      pwk_tile_bytes *bytes)
{
    *bytes = (pwk_tile_bytes){0};
    if (!pwk_makes_tile(&base->model.rules, recipe->place, recipe->ground)) {
        return PWK_OK;
    }
    pwk_surface *surface;
    PWK_TRY(find_eroded_floors(base, recipe, scratch, &surface));
    PWK_TRY(apply_carvers(recipe, scratch, surface));
    return pwk_finish_tile(surface, scratch, results, bytes);
}
