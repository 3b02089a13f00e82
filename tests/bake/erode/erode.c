/* The mesh's outline against the distance to every true wall. Give a first and a last seed for a longer hunt.
 */
#include "common/src/format/archive.h"
#include "common/src/format/tile_borders.h"
#include "tests/bake/support/spans.h"

static uint64_t first_seed = 0, end_seed = 24;

/* ---- A yard whose walls are known ---- */

enum {
    MAX_SIDES = 128,
    LEDGE_COUNT = 8 /* The first of them. */
};

typedef struct yard {
    scene level;
    pwk_grid_segment sides[MAX_SIDES]; /* In world units. */
    uint32_t side_count;
    double least, most; /* The distances from those that the mesh's walls were found at. */
} yard;

static void note_sides(yard *self, const pwk_vec3 corners[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        self->sides[self->side_count++] =
            (pwk_grid_segment){pwk_plan_of(corners[i]), pwk_plan_of(corners[(i + 1) % 4])};
    }
}

static void note_rectangle(yard *self, float west, float north, float east, float south)
{
    const scene *level = &self->level;
    note_sides(self,
               (const pwk_vec3[]){scene_point(level, west, 0, north), scene_point(level, west, 0, south),
                                  scene_point(level, east, 0, south), scene_point(level, east, 0, north)});
}

static double distance_to_sides(const pwk_grid_segment *sides, uint32_t count, pwk_point at)
{
    double distance = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        distance = fmin(distance, pwk_distance(at, pwk_nearest_on_segment(at, sides[i].a, sides[i].b)));
    }
    return distance;
}

/* Of the last obstacle. A gap in the ground that is narrower than a cell counts as ground. */
static bool shares_a_cell_with_a_ledge(const yard *self)
{
    bool shares = false;
    for (uint32_t i = 0; i < 4 * 64; i++) {
        const pwk_grid_segment side = self->sides[self->side_count - 1 - i % 4];
        shares |= distance_to_sides(self->sides, LEDGE_COUNT, pwk_point_between(side.a, side.b, i / 256.0)) <
                  2 * self->level.config.cell_size;
    }
    return shares;
}

/* A pole, a sheet, a table top or a crate, at an angle of its own. None has room in it. */
static void add_obstacle(yard *self, uint64_t *seed, float radius)
{
    const double turn = self->level.turn;
    const double own = random_below(seed, 3) ? random_between(seed, 0, 360) : 0;
    self->level.turn = turn - own;
    const pwk_vec3 at =
        scene_point(&self->level, random_between(seed, 1, 19), 0, random_between(seed, 1, 19));
    self->level.turn = own;
    const float width = random_below(seed, 4) ? random_between(seed, 0.01f, 1.9f * radius) : 0;
    const float depth = random_between(seed, 0.02f, 4);
    const float bottom = random_below(seed, 3) ? 0 : random_between(seed, 0.5f, 1.9f);
    note_rectangle(self, at.x, at.z, at.x + width, at.z + depth);
    if (shares_a_cell_with_a_ledge(self)) {
        self->side_count -= 4;
    } else {
        add_box(&self->level, at.x, at.z, at.x + width, at.z + depth, bottom,
                bottom + random_between(seed, 0.5f, 3));
    }
    self->level.turn = turn;
}

/* The floor is four slabs that overlap, round a pit. */
static yard make_yard(uint64_t seed)
{
    static const uint32_t tile_sizes[] = {128, 8, 29, 64, 200};
    yard self = {.level = scene_create(), .least = HUGE_VAL};
    pwk_bake_config *config = &self.level.config;
    config->agent.radius = seed % 2 ? 0.5f : random_between(&seed, 0.2f, 0.9f);
    config->cell_size = config->agent.radius / (random_below(&seed, 2) ? 2 : random_between(&seed, 1.5f, 5));
    config->tile_size = tile_sizes[random_below(&seed, COUNT_OF(tile_sizes))];
    config->min_island_area = 0;
    self.level.turn = random_below(&seed, 3) ? random_between(&seed, 0, 360) : 0;
    const float west = random_between(&seed, 3, 9);
    const float north = random_between(&seed, 3, 9);
    add_floor(&self.level, 0, 0, west, 20, 0);
    add_floor(&self.level, west + 4, 0, 20, 20, 0);
    add_floor(&self.level, 1, 0, 19, north, 0);
    add_floor(&self.level, 1, north + 3, 19, 20, 0);
    note_rectangle(&self, 0, 0, 20, 20);
    note_rectangle(&self, west, north, west + 4, north + 3);
    for (uint32_t i = 0; i < 28; i++) {
        add_obstacle(&self, &seed, config->agent.radius);
    }
    scene_bake(&self.level);
    return self;
}

/* The tip of one obstacle can stick out of another by less than half a cell, and be missed. */
static double allowance_at(const yard *self, pwk_point at)
{
    const pwk_bake_config *config = &self->level.config;
    uint32_t near = 0;
    for (uint32_t i = LEDGE_COUNT; i < self->side_count; i += 4) {
        near += distance_to_sides(self->sides + i, 4, at) < config->agent.radius + config->cell_size;
    }
    return near > 1 ? 0.35 * config->cell_size : 0;
}

static void measure_wall(void *user, pwk_vec3 from, pwk_vec3 to, pwk_line_kind kind)
{
    yard *self = user;
    for (int step = 0; step <= 16 && kind == PWK_LINE_WALL && from.y < 0.1f; step++) {
        const pwk_point at = pwk_point_between(pwk_plan_of(from), pwk_plan_of(to), step / 16.0);
        const double distance = distance_to_sides(self->sides, self->side_count, at);
        self->least = fmin(self->least, distance + allowance_at(self, at));
        self->most = fmax(self->most, distance);
    }
}

static void the_outline_lies_one_radius_from_the_true_walls(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed; seed < end_seed; seed++) {
        yard self = make_yard(seed);
        const pwk_mesh_settings settings = self.level.baked.settings;
        pwk_draw_mesh(self.level.mesh, PWK_MESH_AREAS, &(pwk_drawer){.line = measure_wall, .user = &self});
        assert_that(self.least >= settings.agent.radius - 0.15 * settings.cell_size &&
                        self.most <= settings.agent.radius + settings.edge_error + 0.1 * settings.cell_size,
                    "seed %d: %g to %g from the walls, with a radius of %g and cells of %g", (int)seed,
                    self.least, self.most, settings.agent.radius, settings.cell_size);
        scene_destroy(&self.level);
    }
}

static double length_of_seams(const pwk_tile *tile)
{
    double length = 0;
    for (uint32_t polygon = 0; polygon < tile->header->polygon_count; polygon++) {
        const pwk_face face = pwk_tile_face(tile, polygon);
        for (uint32_t corner = 0; corner < face.corner_count; corner++) {
            length += pwk_face_neighbour(&face, corner) != PWK_EDGE_SEAM
                          ? 0
                          : pwk_distance(pwk_face_point(&face, corner),
                                         pwk_face_point(&face, pwk_face_next(&face, corner)));
        }
    }
    return length;
}

static void tiles_agree_on_their_borders(void **state)
{
    (void)state;
    for (uint64_t seed = first_seed; seed < end_seed; seed++) {
        yard self = make_yard(seed);
        pwk_archive archive;
        pwk_tile_set set;
        pwk_arena *arena;
        assert_ok(pwk_arena_create(NULL, &arena));
        assert_ok(pwk_archive_open(self.level.baked.data, self.level.baked.size, NULL, &archive, NULL));
        pwk_tile *tiles = pwk_arena_allocate(arena, archive.tile_count, sizeof *tiles);
        double unmatched = 0;
        for (uint32_t i = 0; i < archive.tile_count; i++) {
            tiles[i] = pwk_archive_tile(&archive, i);
            unmatched += length_of_seams(&tiles[i]);
        }
        assert_ok(pwk_join_tiles(tiles, archive.tile_count, &self.level.baked.settings, arena, &set));
        for (uint32_t i = 0; i < set.portals.count; i++) {
            unmatched -= 2 * (set.portals.items[i].high - set.portals.items[i].low);
        }
        assert_that(unmatched == 0, "seed %d: %g cells of seam lead nowhere", (int)seed, unmatched);
        pwk_arena_destroy(arena);
        scene_destroy(&self.level);
    }
}

/* ---- Passages ---- */

/* Each is centred on (0, z), and leads from the west to the east. */
typedef void passage(scene *level, float z, float width);

static void add_door(scene *level, float z, float width)
{
    add_floor(level, -6, z - 4, 6, z + 4, 0);
    add_box(level, -0.05f, z + width / 2, 0.05f, z + 4, 0, 3);
    add_box(level, -0.05f, z - 4, 0.05f, z - width / 2, 0, 3);
    add_box(level, -0.05f, z - width / 2, 0.05f, z + width / 2, 2.1f, 3);
    add_box(level, -0.1f, z - 4, 0.1f, z + 4, 0, 0.1f);
}

static void add_gap_between_corners(scene *level, float z, float width)
{
    const float half = width / 2 / sqrtf(2);
    add_floor(level, -6, z - 4, 6, z + 4, 0);
    add_box(level, half, z + half, 2, z + 4, 0, 3);
    add_box(level, -2, z - 4, -half, z - half, 0, 3);
}

static void add_short_bridge(scene *level, float z, float width)
{
    add_floor(level, -6, z - 4, -0.5f, z + 4, 0);
    add_floor(level, 0.5f, z - 4, 6, z + 4, 0);
    add_floor(level, -0.8f, z - width / 2, 0.8f, z + width / 2, 0);
}

static void add_planks(scene *level, float z, float width)
{
    add_floor(level, -6, z - 4, -2, z + 4, 0);
    add_floor(level, 2, z - 4, 6, z + 4, 0);
    for (int i = -10; i < 10; i++) {
        add_box(level, 0.2f * (float)i, z - width / 2, 0.2f * (float)i + 0.18f, z + width / 2, -0.05f, 0);
    }
}

/* Up a ramp between walls, and down again. */
static void add_sloping_lane(scene *level, float z, float width)
{
    add_ramp(level, -6, z - 4, 0, z + 4, -0.7f, 3.5f);
    add_ramp(level, 0, z - 4, 6, z + 4, 3.5f, -0.7f);
    add_box(level, -3, z + width / 2, 3, z + 4, 0, 9);
    add_box(level, -3, z - 4, 3, z - width / 2, 0, 9);
}

static bool leads_through(passage *add, uint64_t seed, float width)
{
    scene level = scene_create();
    level.turn = seed % 4 ? random_between(&seed, 0, 360) : 0;
    const float z = random_between(&seed, -40, 40);
    add(&level, z, width);
    scene_bake(&level);
    pwk_path path;
    const pwk_status status =
        pwk_find_path(level.query, scene_point(&level, -5, 0, z), scene_point(&level, 5, 0, z), NULL, &path);
    scene_destroy(&level);
    return status == PWK_OK;
}

static void a_passage_is_open_if_the_agent_fits(void **state)
{
    (void)state;
    passage *const kinds[] = {add_door, add_gap_between_corners, add_short_bridge, add_planks,
                              add_sloping_lane};
    for (uint64_t seed = first_seed; seed < end_seed; seed++) {
        for (uint32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            assert_that(leads_through(kinds[kind], seed, 1.05f), "seed %d: passage %u is shut", (int)seed,
                        kind);
            assert_that(!leads_through(kinds[kind], seed, 0.96f), "seed %d: passage %u is open", (int)seed,
                        kind);
        }
    }
}

/* ---- Storeys and ledges ---- */

static void the_side_of_a_ramp_does_not_erode_the_floor_under_it(void **state)
{
    (void)state;
    for (int turn = 0; turn < 90; turn += 15) {
        scene level = scene_create();
        level.turn = turn;
        add_floor(&level, 0, 0, 30, 12, 0);
        add_ramp(&level, 2, 4, 26, 8, 0, 12);
        scene_bake(&level);
        for (int x = 9; x < 28; x++) {
            assert_true(has_ground(&level, scene_point(&level, x, 0, 4.1), 0.1f));
        }
        scene_destroy(&level);
    }
}

static void obstacles_in_the_next_tile_erode_this_one(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.radius = 1;
    level.config.cell_size = 0.25f;
    add_floor(&level, 20, 1, 44, 15, 0);
    add_box(&level, 32.5f, 1, 34, 15, 0, 3);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_ERODE).surface;
    assert_true(pwk_is_walkable(surface, span_at(surface, 125, 0, 30)));
    assert_false(pwk_is_walkable(surface, span_at(surface, 126, 0, 30)));
    scene_destroy(&level);
}

static void without_a_radius_only_cells_that_hang_over_a_ledge_go(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.radius = 0;
    level.config.cell_size = 0.25f;
    add_floor(&level, 1, 1, 8.9f, 9, 0);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_ERODE).surface;
    assert_true(pwk_is_walkable(surface, span_at(surface, 4, 0, 20)));
    assert_true(pwk_is_walkable(surface, span_at(surface, 34, 0, 20)));
    assert_false(pwk_is_walkable(surface, span_at(surface, 35, 0, 20)));
    scene_destroy(&level);
}

int main(int argument_count, char **arguments)
{
    if (argument_count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        end_seed = strtoull(arguments[2], NULL, 10) + 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outline_lies_one_radius_from_the_true_walls),
        cmocka_unit_test(tiles_agree_on_their_borders),
        cmocka_unit_test(a_passage_is_open_if_the_agent_fits),
        cmocka_unit_test(the_side_of_a_ramp_does_not_erode_the_floor_under_it),
        cmocka_unit_test(obstacles_in_the_next_tile_erode_this_one),
        cmocka_unit_test(without_a_radius_only_cells_that_hang_over_a_ledge_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
