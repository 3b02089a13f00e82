/* Bakes, and looks at the polygons: they alone decide what is walkable and joined. */
#include "bake/src/config.h"
#include "bake/src/explain/inquiry.h"
#include "common/src/archive.h"
#include "common/src/seams.h"

/* In cells: a point this near to a polygon is on it. */
#define ROUNDING 1e-3

typedef struct trial {
    pwk_arena *arena;
    pwk_archive archive;
    pwk_tile_set set;
    pwk_islands islands;
} trial;

typedef struct snapping {
    pwk_vec3 point;
    double sideways, vertical;
    double least_cost;
    uint32_t island;
} snapping;

static void snap_in_tile(const trial *self, uint32_t index, snapping *snap)
{
    const pwk_mesh_settings *settings = &self->archive.description.settings;
    const pwk_placed_tile tile = pwk_archive_placed_tile(&self->archive, index);
    const double cell_size = (double)settings->cell_size;
    const pwk_point local = {(double)snap->point.x / cell_size - (double)tile.place.x * settings->tile_size,
                             (double)snap->point.z / cell_size - (double)tile.place.z * settings->tile_size};
    for (uint32_t polygon = 0; polygon < self->set.tiles[index].header->polygon_count; polygon++) {
        const pwk_face face = pwk_tile_face(&self->set.tiles[index], polygon);
        const pwk_point nearest = pwk_face_nearest(&face, local);
        const double sideways = pwk_distance(nearest, local) * cell_size;
        if (sideways > snap->sideways || tile.hidden[polygon / 8] >> polygon % 8 & 1) {
            continue;
        }
        const double rise = pwk_face_height(&face, nearest) - (double)snap->point.y;
        const double cost = pwk_snap_cost(sideways * sideways, rise, (double)settings->agent.height);
        if (fabs(rise) <= snap->vertical && cost < snap->least_cost) {
            snap->least_cost = cost;
            snap->island = self->islands.of_polygon[self->set.first_polygons[index] + polygon];
        }
    }
}

/* PWK_NONE if there is none in reach. */
static uint32_t island_near(const trial *self, pwk_vec3 point, double sideways, double vertical)
{
    const pwk_mesh_settings *settings = &self->archive.description.settings;
    const pwk_tile_place first =
        pwk_tile_place_at(settings, pwk_moved_by(point, (pwk_point){-sideways, -sideways}));
    const pwk_tile_place last =
        pwk_tile_place_at(settings, pwk_moved_by(point, (pwk_point){sideways, sideways}));
    snapping snap = {point, sideways, vertical, HUGE_VAL, PWK_NONE};
    for (uint32_t index = 0; index < self->archive.tile_count; index++) {
        const pwk_directory_entry *entry = &self->archive.directory[index];
        if (pwk_rectangle_holds((pwk_rectangle){first.x, first.z, last.x, last.z}, entry->x, entry->z)) {
            snap_in_tile(self, index, &snap);
        }
    }
    return snap.island;
}

/* The polygons pass smoothly over steps, but never as far off as the next storey. */
static uint32_t island_on(const trial *self, pwk_vec3 surface)
{
    const pwk_mesh_settings *settings = &self->archive.description.settings;
    const float slack = settings->agent.max_climb + settings->detail_error + settings->cell_size / 2;
    return island_near(self, surface, ROUNDING * (double)settings->cell_size,
                       (double)PWK_MIN(slack, settings->agent.height / 2));
}

static pwk_status follow_links(const trial *self, uint32_t from, uint32_t to, bool *is_joined)
{
    const double height = (double)self->archive.description.settings.agent.height;
    pwk_keys crossings = {0};
    for (uint32_t i = 0; i < self->archive.link_count; i++) {
        const pwk_link link = pwk_archive_link(&self->archive, i);
        const uint32_t start = island_near(self, link.start, height, 2 * height);
        const uint32_t end = island_near(self, link.end, height, 2 * height);
        if (start != PWK_NONE && end != PWK_NONE) {
            PWK_TRY(PWK_PUSH(self->arena, crossings, pwk_key(start, end)));
            PWK_TRY(link.two_way ? PWK_PUSH(self->arena, crossings, pwk_key(end, start)) : PWK_OK);
        }
    }
    bool *is_reached;
    PWK_TRY(PWK_NEW_ZEROED(self->arena, is_reached, self->islands.count));
    is_reached[from] = true;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < crossings.count; i++) {
            const bool spreads = is_reached[pwk_key_rank(crossings.items[i])] &&
                                 !is_reached[pwk_key_index(crossings.items[i])];
            is_reached[pwk_key_index(crossings.items[i])] |= spreads;
            has_spread |= spreads;
        }
    }
    *is_joined = is_reached[to];
    return PWK_OK;
}

static pwk_status judge(trial *self, const pwk_baked *baked, const pwk_vec3 points[2], pwk_outcome *outcome)
{
    pwk_tile *tiles;
    PWK_TRY(pwk_archive_view_profile(baked->data, 0, &self->archive, NULL));
    PWK_TRY(PWK_NEW(self->arena, tiles, self->archive.tile_count));
    for (uint32_t i = 0; i < self->archive.tile_count; i++) {
        tiles[i] = pwk_archive_tile(&self->archive, i);
    }
    PWK_TRY(pwk_join_tiles(tiles, self->archive.tile_count, &baked->settings, self->arena, &self->set));
    PWK_TRY(pwk_find_islands(&self->set, self->arena, &self->islands));
    const double cell_area = (double)baked->settings.cell_size * (double)baked->settings.cell_size;
    const uint32_t islands[2] = {island_on(self, points[0]), island_on(self, points[1])};
    for (uint32_t end = 0; end < 2; end++) {
        outcome->has_ground[end] = islands[end] != PWK_NONE;
        outcome->island_areas[end] =
            outcome->has_ground[end] ? self->islands.areas[islands[end]] * cell_area : 0;
    }
    return outcome->has_ground[0] && outcome->has_ground[1]
               ? follow_links(self, islands[0], islands[1], &outcome->is_joined)
               : PWK_OK;
}

pwk_status pwk_try_config(const pwk_inquiry *inquiry, const pwk_bake_config *config, pwk_outcome *outcome,
                          pwk_error *error)
{
    *outcome = (pwk_outcome){0};
    pwk_bake_config single = pwk_config_of_profile(config, inquiry->profile);
    single.keep_voxels = false;
    pwk_baked baked;
    pwk_status status = pwk_bake(inquiry->level, &single, &baked, error);
    if (status != PWK_OK) {
        return status == PWK_ERROR_EMPTY ? PWK_OK : status;
    }
    trial self = {0};
    status = pwk_arena_create(&config->allocator, &self.arena);
    status = status == PWK_OK ? judge(&self, &baked, inquiry->points, outcome) : status;
    pwk_arena_destroy(self.arena);
    pwk_baked_free(&baked);
    return status;
}
