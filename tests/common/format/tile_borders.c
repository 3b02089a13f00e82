/* Matching the edges along a border between tiles. */
#include "common/src/format/tile_borders.h"
#include "tests/support/scene.h"

/* One tile of floors that all run across the border at x = 32. */
static pwk_tile bake_tile(scene *level, uint32_t tile, const float *heights, uint32_t count)
{
    pwk_tile_bytes bytes;
    *level = scene_create();
    level->config.agent.height = 0.5f;
    level->config.cell_size = 0.25f;
    for (uint32_t i = 0; i < count; i++) {
        add_floor(level, 22, 2, 42, 12, heights[i]);
    }
    assert_int_equal(scene_tile_count(level), 2);
    assert_ok(pwk_encode_tile(scene_stage(level, tile, STAGE_DETAIL).detail, level->arena, &bytes));
    return pwk_tile_view(bytes.data);
}

static void of_two_edges_within_reach_the_nearer_gets_the_portal(void **state)
{
    (void)state;
    const float stacks[2][2] = {{-0.1f, 0.8f}, {-0.8f, 0.1f}};
    const pwk_mesh_settings settings = {.agent.height = 2, .tile_size = 128};
    for (uint32_t round = 0; round < 4; round++) {
        scene levels[2];
        pwk_tile tiles[2];
        pwk_tile_set set;
        const uint32_t stacked = round / 2;
        tiles[stacked] = bake_tile(&levels[0], stacked, stacks[round % 2], 2);
        tiles[1 - stacked] = bake_tile(&levels[1], 1 - stacked, (const float[]){0}, 1);
        assert_ok(pwk_join_tiles(tiles, 2, &settings, levels[0].arena, &set));
        assert_int_equal(set.portals.count, 1);
        assert_near(set.portals.items[0].gap, 0.1, 0.001);
        assert_near(set.portals.items[0].high - set.portals.items[0].low, 36, 0);
        scene_destroy(&levels[0]);
        scene_destroy(&levels[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_two_edges_within_reach_the_nearer_gets_the_portal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
