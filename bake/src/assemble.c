/* Joins finished tiles into a file, with the mask that hides small and unseeded islands. */
#include "bake/src/assemble.h"

#include "common/src/archive.h"
#include "common/src/seams.h"

typedef struct assembler {
    const pwk_plan *plan;
    pwk_arena *arena;
    pwk_tile_set set;
    pwk_islands islands;
    bool *kept; /* For each island. */
} assembler;

static pwk_status join_tiles(assembler *self, const pwk_tile_bytes *bytes)
{
    pwk_tile *tiles;
    uint32_t count = 0;
    PWK_TRY(PWK_NEW(self->arena, tiles, self->plan->tile_count));
    for (uint32_t i = 0; i < self->plan->tile_count; i++) {
        if (bytes[i].size) {
            tiles[count++] = pwk_tile_view(bytes[i].data);
        }
    }
    PWK_TRY(pwk_join_tiles(tiles, count, &self->plan->rules.settings, self->arena, &self->set));
    return pwk_find_islands(&self->set, self->arena, &self->islands);
}

/* Returns how many are kept. */
static uint32_t keep_large_islands(assembler *self)
{
    const pwk_mesh_settings *settings = &self->plan->rules.settings;
    const double cell_area = (double)settings->cell_size * (double)settings->cell_size;
    uint32_t count = 0;
    for (uint32_t island = 0; island < self->islands.count; island++) {
        self->kept[island] = self->islands.areas[island] * cell_area >= (double)settings->min_island_area;
        count += self->kept[island];
    }
    return count;
}

typedef struct seed_match {
    uint32_t island;
    double cost;
} seed_match;

/* A seed reaches one agent's height sideways, and two up or down. */
static void match_seed_in_tile(const assembler *self, uint32_t tile, pwk_vec3 seed, seed_match *best)
{
    const pwk_mesh_settings *settings = &self->plan->rules.settings;
    const double cell_size = (double)settings->cell_size;
    const double height = (double)settings->agent.height;
    const double size = settings->tile_size;
    const pwk_tile_header *header = self->set.tiles[tile].header;
    const pwk_point local = {(double)seed.x / cell_size - header->x * size,
                             (double)seed.z / cell_size - header->z * size};
    if (PWK_MAX(fabs(local.x - size / 2), fabs(local.z - size / 2)) > size / 2 + height / cell_size) {
        return;
    }
    for (uint32_t polygon = 0; polygon < header->polygon_count; polygon++) {
        const uint32_t island = self->islands.of_polygon[self->set.first_polygons[tile] + polygon];
        const pwk_face face = pwk_tile_face(&self->set.tiles[tile], polygon);
        const pwk_point nearest = pwk_face_nearest(&face, local);
        const double sideways = pwk_distance(nearest, local) * cell_size;
        if (!self->kept[island] || sideways > height) {
            continue;
        }
        const double rise = pwk_face_height(&face, nearest) - (double)seed.y;
        const double cost = pwk_snap_cost(sideways * sideways, rise, height);
        if (fabs(rise) <= 2 * height && cost < best->cost) {
            *best = (seed_match){island, cost};
        }
    }
}

static pwk_status keep_seeded_islands(assembler *self, pwk_error *error)
{
    const pwk_bake_config *config = &self->plan->config;
    bool *seeded;
    PWK_TRY(PWK_NEW_ZEROED(self->arena, seeded, self->islands.count));
    for (uint32_t i = 0; i < config->seed_count; i++) {
        seed_match best = {PWK_NONE, INFINITY};
        for (uint32_t tile = 0; tile < self->set.tile_count; tile++) {
            match_seed_in_tile(self, tile, config->seeds[i], &best);
        }
        if (best.island == PWK_NONE) {
            const pwk_level_point at = pwk_frame_to_level(&self->plan->frame, config->seeds[i]);
            return PWK_FAIL(
                error, PWK_ERROR_ARGUMENT,
                "seeds[%u] at (%.9g, %.9g, %.9g) has no walkable ground within %g sideways and %g up or "
                "down; move it onto an island of at least the minimum area",
                i, at.x, at.y, at.z, (double)config->agent.height, 2 * (double)config->agent.height);
        }
        seeded[best.island] = true;
    }
    self->kept = seeded;
    return PWK_OK;
}

static pwk_status write_file(const assembler *self, pwk_baked *baked)
{
    const pwk_plan *plan = self->plan;
    const uint32_t stored_count = pwk_tile_set_polygon_count(&self->set);
    pwk_baked made = {.settings = plan->rules.settings,
                      .tile_count = self->set.tile_count,
                      .degenerate_triangles = plan->degenerate_count,
                      .allocator = plan->config.allocator};
    bool *hidden;
    PWK_TRY(PWK_NEW(self->arena, hidden, stored_count));
    for (uint32_t polygon = 0; polygon < stored_count; polygon++) {
        hidden[polygon] = !self->kept[self->islands.of_polygon[polygon]];
        made.polygon_count += !hidden[polygon];
    }
    for (uint32_t island = 0; island < self->islands.count; island++) {
        made.island_count += self->kept[island];
    }
    pwk_description description = {.settings = plan->rules.settings, .frame = plan->frame};
    memcpy(description.area_names, plan->config.area_names, sizeof description.area_names);
    const pwk_archive_contents contents = {&description, self->set.tiles, self->set.tile_count, hidden};
    made.size = pwk_archive_measure(&contents);
    made.data = pwk_allocate(&made.allocator, made.size);
    if (!made.data) {
        return PWK_ERROR_MEMORY;
    }
    pwk_archive_write(&contents, made.data);
    *baked = made;
    return PWK_OK;
}

static pwk_status assemble(assembler *self, const pwk_tile_bytes *tiles, pwk_baked *baked, pwk_error *error)
{
    const pwk_status joined = join_tiles(self, tiles);
    if (joined == PWK_ERROR_LIMIT) {
        return PWK_FAIL(error, joined, "the mesh has more than the limit of %u polygons", PWK_EDGE_SEAM - 1);
    }
    PWK_TRY(joined);
    PWK_TRY(PWK_NEW(self->arena, self->kept, self->islands.count));
    if (keep_large_islands(self) == 0) {
        return pwk_explain_empty(self->plan, error);
    }
    if (self->plan->config.seed_count > 0) {
        PWK_TRY(keep_seeded_islands(self, error));
    }
    return write_file(self, baked);
}

pwk_status pwk_assemble_trusted(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked,
                                pwk_error *error)
{
    assembler self = {.plan = plan};
    pwk_status status = pwk_arena_create(&plan->config.allocator, &self.arena);
    status = status == PWK_OK ? assemble(&self, tiles, baked, error) : status;
    pwk_arena_destroy(self.arena);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

static const char *find_tile_fault(const pwk_plan *plan, uint32_t tile, pwk_tile_bytes bytes)
{
    const pwk_tile_header *header = bytes.data;
    if (!header || (uintptr_t)header % 8 != 0) {
        return "its bytes are NULL or not aligned to 8";
    }
    const char *fault = pwk_tile_find_fault(header, bytes.size, plan->rules.settings.tile_size);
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
