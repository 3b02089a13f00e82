/* Joins finished tiles into a file, with its links and the mask that hides small and unseeded islands. */
#include "bake/src/assemble.h"

static pwk_status write_file(const pwk_archive_contents *contents, pwk_baked *baked)
{
    baked->size = pwk_archive_measure(contents);
    baked->data = pwk_allocate(&baked->allocator, baked->size);
    if (!baked->data) {
        return PWK_ERROR_MEMORY;
    }
    pwk_archive_write(contents, baked->data);
    return PWK_OK;
}

pwk_status pwk_assemble_parts(const pwk_mesh_parts *parts, const pwk_allocator *allocator, pwk_arena *arena,
                              pwk_baked *baked, pwk_error *error)
{
    const pwk_mesh_settings *settings = &parts->description.settings;
    pwk_tile_set set;
    const pwk_status joined = pwk_join_tiles(parts->tiles, parts->tile_count, settings, arena, &set);
    if (joined == PWK_ERROR_LIMIT) {
        return PWK_FAIL(error, joined, "the mesh has more than the limit of %u polygons", PWK_EDGE_SEAM - 1);
    }
    PWK_TRY(joined);
    pwk_selection selection;
    PWK_TRY(pwk_select(parts, &set, arena, &selection, error));

    pwk_baked made = {.settings = *settings, .tile_count = parts->tile_count, .allocator = *allocator};
    bool *hidden;
    PWK_TRY(PWK_NEW(arena, hidden, pwk_tile_set_polygon_count(&set)));
    for (uint32_t polygon = 0; polygon < pwk_tile_set_polygon_count(&set); polygon++) {
        hidden[polygon] = !selection.kept[selection.islands.of_polygon[polygon]];
        made.polygon_count += !hidden[polygon];
    }
    for (uint32_t island = 0; island < selection.islands.count; island++) {
        made.island_count += selection.kept[island];
    }
    made.link_count = selection.link_count;
    const pwk_profile_contents profile = {.description = &parts->description,
                                          .tiles = parts->tiles,
                                          .tile_count = parts->tile_count,
                                          .hidden = hidden,
                                          .links = parts->links,
                                          .link_count = parts->link_count,
                                          .seeds = parts->seeds,
                                          .seed_count = parts->seed_count};
    PWK_TRY(write_file(&(pwk_archive_contents){.profiles = &profile, .profile_count = 1}, &made));
    *baked = made;
    return PWK_OK;
}

static pwk_status assemble_plan(const pwk_plan *plan, const pwk_tile_bytes *bytes, pwk_arena *arena,
                                pwk_baked *baked, pwk_error *error)
{
    const pwk_bake_config *config = &plan->config;
    pwk_tile *tiles;
    PWK_TRY(PWK_NEW(arena, tiles, plan->tile_count));
    pwk_mesh_parts parts = {.description = {.settings = plan->rules.settings, .frame = plan->frame},
                            .tiles = tiles,
                            .seeds = config->seeds,
                            .seed_count = config->seed_count,
                            .links = config->links,
                            .link_count = config->link_count};
    memcpy(parts.description.area_names, config->area_names, sizeof config->area_names);
    for (uint32_t i = 0; i < plan->tile_count; i++) {
        if (bytes[i].size) {
            tiles[parts.tile_count++] = pwk_tile_view(bytes[i].data);
        }
    }
    const pwk_status status = pwk_assemble_parts(&parts, &config->allocator, arena, baked, error);
    if (status == PWK_OK) {
        baked->degenerate_triangles = plan->degenerate_count;
    }
    return status == PWK_ERROR_EMPTY ? pwk_explain_empty(plan, error) : status;
}

pwk_status pwk_assemble_trusted(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked,
                                pwk_error *error)
{
    pwk_arena *arena = NULL;
    pwk_status status = pwk_arena_create(&plan->config.allocator, &arena);
    status = status == PWK_OK ? assemble_plan(plan, tiles, arena, baked, error) : status;
    pwk_arena_destroy(arena);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

static const char *find_tile_fault(const pwk_plan *plan, uint32_t tile, pwk_tile_bytes bytes)
{
    const pwk_tile_header *header = bytes.data;
    if (!header || (uintptr_t)header % 8 != 0) {
        return "its bytes are NULL or not aligned to 8";
    }
    const char *fault =
        pwk_tile_find_fault(header, bytes.size, plan->rules.settings.tile_size, plan->fingerprint);
    if (!fault && (header->x != plan->tiles[tile].x || header->z != plan->tiles[tile].z)) {
        return "it belongs to another place in the plan";
    }
    return fault;
}

pwk_status pwk_assemble(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked, pwk_error *error)
{
    if (!plan || !baked || (plan->tile_count && !tiles)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "plan, tiles or baked is NULL");
    }
    *baked = (pwk_baked){0};
    for (uint32_t tile = 0; tile < plan->tile_count; tile++) {
        const char *fault = tiles[tile].size ? find_tile_fault(plan, tile, tiles[tile]) : NULL;
        if (fault) {
            return PWK_FAIL(error, PWK_ERROR_FORMAT, "tile %u is unfit: %s", tile, fault);
        }
    }
    return pwk_assemble_trusted(plan, tiles, baked, error);
}

void pwk_baked_free(pwk_baked *baked)
{
    if (baked) {
        pwk_release(&baked->allocator, baked->data);
        *baked = (pwk_baked){0};
    }
}
