/* Regions: whole, of one area, and never over themselves. */
#include "common/src/base/union_find.h"
#include "tests/bake/support/spans.h"

static void assert_sound_regions(scene *level, const pwk_surface *surface)
{
    uint32_t *pieces;
    assert_ok(pwk_sets_create(level->arena, surface->span_count, &pieces));
    for (uint32_t span = 1; span < surface->span_count; span++) {
        const uint32_t region = surface->regions[span];
        assert_int_equal(region != 0, surface->distances[span] != 0);
        for (uint32_t below = span - 1; region && surface->columns[below] == surface->columns[span];
             below--) {
            assert_int_not_equal(surface->regions[below], region);
        }
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            const uint32_t beside = region ? pwk_span_neighbour(surface, span, direction) : 0;
            if (surface->regions[beside] == region) {
                assert_true(!region || surface->areas[beside] == surface->areas[span]);
                pwk_sets_join(pieces, span, beside);
            }
        }
    }
    assert_int_equal(pwk_sets_number(pieces, surface->span_count), surface->region_count);
}

static void assert_sound_scene(scene *level)
{
    level->config.min_island_area = 0;
    for (uint32_t tile = 0; tile < scene_tile_count(level); tile++) {
        assert_sound_regions(level, scene_stage(level, tile, STAGE_REGIONS).surface);
    }
    scene_destroy(level);
}

static void regions_of_random_buildings_are_sound(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        scene level = scene_create();
        add_random_building(&level, seed);
        assert_sound_scene(&level);
    }
}

static void move_into_one_tile(scene *level)
{
    for (uint32_t i = 0; i < level->level.vertex_count; i++) {
        level->vertices[i].x += 16;
        level->vertices[i].z += 16;
    }
}

static void regions_of_spirals_are_sound(void **state)
{
    (void)state;
    for (int tenths = 22; tenths <= 62; tenths += 2) {
        scene level = scene_create();
        add_spiral(&level, 5, (float)tenths / 10);
        move_into_one_tile(&level);
        assert_sound_scene(&level);
    }
}

static void stacked_rooms_are_cut_at_the_narrow_way_between(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 1, 1, 30, 20, 0);
    add_floor(&level, 1, 1, 10, 20, 3);
    add_ramp(&level, 10, 8, 20, 11, 3, 0);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_REGIONS).surface;
    assert_int_equal(surface->region_count, 3);
    assert_int_equal(surface->regions[span_at(surface, 20, 0, 20)],
                     surface->regions[span_at(surface, 110, 0, 70)]);
    assert_int_equal(surface->regions[span_at(surface, 20, 3, 20)],
                     surface->regions[span_at(surface, 20, 3, 70)]);
    scene_destroy(&level);
}

static void a_small_island_inside_a_tile_gets_no_region(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 1, 1, 3.75f, 3.75f, 0);
    add_floor(&level, 10, 1, 14, 5, 0);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_REGIONS).surface;
    assert_int_equal(surface->regions[span_at(surface, 10, 0, 10)], 0);
    assert_int_equal(surface->regions[span_at(surface, 48, 0, 12)], 1);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_of_random_buildings_are_sound),
        cmocka_unit_test(regions_of_spirals_are_sound),
        cmocka_unit_test(stacked_rooms_are_cut_at_the_narrow_way_between),
        cmocka_unit_test(a_small_island_inside_a_tile_gets_no_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
