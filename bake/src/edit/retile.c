#include "bake/src/edit/retile.h"

#include "bake/src/finish.h"

/* Spans merge by union, so it does not matter that the pieces come first, nor that a giant may be in the
 * cache as well. */
static pwk_status voxelize(const pwk_base *base, const pwk_recipe *recipe, pwk_arena *arena,
                           pwk_voxels **voxels)
{
    const pwk_rules *rules = &base->model.rules;
    const pwk_cache *cache = &base->cache;
    pwk_grid_faces faces = {0};
    for (uint32_t i = 0; i < recipe->edit_count; i++) {
        if (recipe->edits[i]->is_piece) {
            PWK_TRY(pwk_add_piece_faces(rules, &recipe->edits[i]->piece, recipe->place, recipe->ground, arena,
                                        &faces));
        }
    }
    const bool has_pieces = faces.count > 0;
    if (has_pieces) {
        PWK_TRY(
            pwk_add_giants(rules, cache->giants, cache->header.giant_count, recipe->ground, arena, &faces));
    }
    const uint32_t entry = pwk_find_cache_entry(cache, recipe->place);
    const uint32_t sheet_count = entry == PWK_NONE ? 0 : base->summaries[entry].ground_sheet_count;
    PWK_TRY(pwk_voxelize_faces(&base->model, recipe->place, recipe->ground.cells, &faces, sheet_count, arena,
                               voxels));
    if (entry == PWK_NONE) {
        return PWK_OK;
    }
    return pwk_unpack_sheets(pwk_packed_voxels(cache, entry),
                             has_pieces ? PWK_STORED_FAR_SOLIDS : PWK_STORED_NEAR_SOLIDS, arena, *voxels);
}

/* In the order of their areas, so that the highest wins whatever the order of the edits. */
static pwk_status apply_carvers(const pwk_recipe *recipe, pwk_arena *arena, pwk_surface *surface)
{
    pwk_keys order = {0};
    for (uint32_t i = 0; i < recipe->edit_count; i++) {
        if (!recipe->edits[i]->is_piece) {
            PWK_TRY(PWK_PUSH(arena, order, pwk_key(recipe->edits[i]->carver.area, i)));
        }
    }
    pwk_sort_keys(order.items, order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        pwk_carve(&recipe->edits[pwk_key_index(order.items[i])]->carver, surface);
    }
    return PWK_OK;
}

pwk_status pwk_retile(const pwk_base *base, const pwk_recipe *recipe, pwk_arena *scratch, pwk_arena *results,
                      pwk_tile_bytes *bytes)
{
    *bytes = (pwk_tile_bytes){0};
    if (!pwk_makes_tile(&base->model.rules, recipe->place, recipe->ground)) {
        return PWK_OK;
    }
    pwk_voxels *voxels;
    pwk_surface *surface;
    PWK_TRY(voxelize(base, recipe, scratch, &voxels));
    PWK_TRY(pwk_filter_surface(voxels, scratch, &surface));
    pwk_mark_volumes(surface);
    PWK_TRY(apply_carvers(recipe, scratch, surface));
    return pwk_finish_tile(surface, scratch, results, bytes);
}
