/* The distance field. */
#include "tests/bake/support/spans.h"

static void distance_in_a_room_is_to_the_nearest_side(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 1, 1, 11, 7, 0);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_DISTANCE).surface;
    for (uint32_t span = 1; span < surface->span_count; span++) {
        /* The radius takes two cells from each side. */
        const pwk_grid_cell cell = pwk_span_cell(surface, span);
        const int32_t cells = pwk_min(pwk_min(cell.x - 5, 42 - cell.x), pwk_min(cell.z - 5, 26 - cell.z));
        assert_int_equal(surface->distances[span], 2 * pwk_max(cells, 0));
    }
    scene_destroy(&level);
}

static void distance_from_a_pillar_is_the_chamfer_distance(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.radius = 0;
    level.config.cell_size = 0.25f;
    add_floor(&level, 1, 1, 31, 31, 0);
    add_box(&level, 16, 16, 16.25f, 16.25f, 0, 1);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_DISTANCE).surface;
    for (int32_t i = 0; i < 15 * 15; i++) {
        const int32_t far = pwk_max(abs(i % 15 - 7), abs(i / 15 - 7));
        const int32_t near = pwk_min(abs(i % 15 - 7), abs(i / 15 - 7));
        /* Diagonal steps go by way of a neighbour, so the pillar hides itself from some. */
        assert_in_range(surface->distances[span_at(surface, 57 + i % 15, 0, 57 + i / 15)], 2 * far + near,
                        2 * far + near + 1);
    }
    scene_destroy(&level);
}

static void another_area_counts_as_an_edge(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 1, 1, 8, 15, 0);
    level.area = PWK_AREA_ROAD;
    add_floor(&level, 8, 1, 15, 15, 0);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_DISTANCE).surface;
    assert_int_equal(surface->distances[span_at(surface, 31, 0, 32)], 2);
    assert_int_equal(surface->distances[span_at(surface, 32, 0, 32)], 2);
    assert_int_equal(surface->distances[span_at(surface, 34, 0, 32)], 6);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_in_a_room_is_to_the_nearest_side),
        cmocka_unit_test(distance_from_a_pillar_is_the_chamfer_distance),
        cmocka_unit_test(another_area_counts_as_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
