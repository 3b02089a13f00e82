/* Small maps with known answers, bad input, and memory. */
#include "tests/query/grid/board.h"
#include "tests/support/counting.h"

static const char *const YARD[] = {
    "......#.", //
    "..##..#.", //
    "..#~~.#.", //
    "......#.",
};

static pwk_vec3 at(double x, double z)
{
    return (pwk_vec3){(float)x, 0, (float)z};
}

static void assert_point(pwk_vec3 point, double x, double z)
{
    assert_near(point.x, x, 1e-4);
    assert_near(point.z, z, 1e-4);
}

static void pixels_go_in_and_centres_or_corners_come_out(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    test->map.cell_size = 16;
    test->map.origin = at(100, 200);
    test->profile.moves = PWK_MOVES_FOUR;
    board_begin(test);
    pwk_grid_options options = pwk_grid_options_default();
    pwk_path path;
    assert_ok(pwk_grid_find_path(test->query, at(101, 215), at(195, 200), &options, &path, NULL));
    assert_int_equal(path.point_count, 2);
    assert_point(path.points[0], 108, 208);
    assert_point(path.points[1], 188, 208);
    assert_near(path.length, 80, 0);
    options.anchor = PWK_ANCHOR_CORNER;
    assert_ok(pwk_grid_find_path(test->query, at(101, 215), at(180, 200), &options, &path, NULL));
    assert_point(path.points[0], 100, 200);
    assert_point(path.points[1], 180, 200);
    pwk_cell cell;
    assert_ok(pwk_grid_cell_of(test->grid, path.waypoints[1].polygon, &cell));
    assert_true(cell.column == 5 && cell.row == 0 && path.waypoints[1].kind == PWK_WAYPOINT_END);
    assert_point(pwk_grid_cell_centre(test->grid, cell), 188, 208);
    assert_status(pwk_grid_cell_at(test->grid, at(99, 200), &cell), PWK_OFF_MESH);
    assert_status(pwk_grid_cell_of(test->grid, (pwk_polygon_id){33}, &cell), PWK_ERROR_STALE_ID);
    board_destroy(test);
}

static void a_corner_that_came_out_means_the_same_cell_going_in(void **state)
{
    (void)state;
    board *test = board_create(140, 1);
    test->map.cell_size = 0.1f;
    test->map.origin = at(-3.3, 1000);
    board_begin(test);
    const pwk_grid_options options = {.anchor = PWK_ANCHOR_CORNER, .points = PWK_POINTS_CELLS};
    pwk_path path;
    assert_ok(pwk_grid_find_path(test->query, test->map.origin, at(10.65, 1000), &options, &path, NULL));
    assert_int_equal(path.point_count, 140);
    for (uint32_t i = 0; i < path.point_count; i++) {
        pwk_cell cell;
        assert_ok(pwk_grid_cell_at(test->grid, path.points[i], &cell));
        assert_int_equal(cell.column, i);
    }
    board_destroy(test);
}

static void ends_outside_or_in_a_wall_get_a_status(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    board_begin(test);
    pwk_path path;
    assert_status(pwk_grid_find_path(test->query, at(2.5, 1.5), at(0.5, 0.5), NULL, &path, NULL),
                  PWK_OFF_MESH);
    assert_status(pwk_grid_find_path(test->query, at(-1e30, 1), at(0.5, 0.5), NULL, &path, NULL),
                  PWK_OFF_MESH);
    assert_int_equal(path.point_count, 0);
    const pwk_vec3 goals[] = {at(6.5, 3.5), at(7.5, 3.5), at(40, 3.5), at(3e38, 1e38)};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        assert_status(pwk_grid_find_path(test->query, at(0.5, 0.5), goals[i], NULL, &path, NULL),
                      PWK_PARTIAL);
        assert_point(path.points[path.point_count - 1], 5.5, 3.5);
    }
    pwk_error error;
    assert_status(pwk_grid_find_path(test->query, at(0, 0), at(NAN, 0), NULL, &path, &error),
                  PWK_ERROR_POINT);
    assert_contains(error.message, "goal");
    board_destroy(test);
}

static void assert_refused(board *self, pwk_grid_search search, pwk_status status, const char *reason)
{
    const pwk_grid_options options = {.filter = &self->filter, .search = search};
    pwk_path path;
    pwk_error error;
    assert_status(pwk_grid_find_path(self->query, at(0.5, 3.5), at(5.5, 3.5), &options, &path, &error),
                  status);
    assert_true(status == PWK_OK || (strstr(error.message, reason) && path.point_count == 0));
}

static float weigh_badly(void *user, pwk_polygon_id cell)
{
    (void)user;
    return cell.value == 27 ? 0.5f : 1;
}

static void searches_refuse_what_they_would_get_wrong(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    board_begin(test);
    assert_refused(test, PWK_GRID_HPA, PWK_ERROR_ARGUMENT, "has_clusters");
    board_edit(test, (pwk_grid_edit){{{1, 3}, 1, 1}, PWK_GRID_SET_COST, 0, 5});
    assert_refused(test, PWK_GRID_JPS, PWK_ERROR_COST, "those of the cells differ");
    board_edit(test, (pwk_grid_edit){{{0, 0}, 8, 4}, PWK_GRID_SET_COST, 0, 5});
    assert_refused(test, PWK_GRID_JPS, PWK_OK, "");
    test->filter.costs[PWK_AREA_WATER] = 2;
    assert_refused(test, PWK_GRID_JPS, PWK_ERROR_COST, "those of the filter differ");
    test->filter.areas = 1;
    assert_refused(test, PWK_GRID_JPS, PWK_ERROR_ARGUMENT, "forbids more than the profile");
    test->filter.weigh = weigh_badly;
    assert_refused(test, PWK_GRID_EXACT, PWK_ERROR_COST, "weigh");
    test->filter.costs[9] = 0;
    assert_refused(test, PWK_GRID_EXACT, PWK_ERROR_COST, "above 0");
    assert_refused(test, (pwk_grid_search)7, PWK_ERROR_ARGUMENT, "options.search");
    board_destroy(test);
}

static void neighbours_in_two_clusters_take_no_detour_by_an_entrance(void **state)
{
    (void)state;
    board *test = board_create(64, 64);
    test->profile.has_clusters = true;
    board_begin(test);
    const pwk_grid_options options = {.search = PWK_GRID_HPA};
    pwk_path path;
    assert_ok(pwk_grid_find_path(test->query, at(31.5, 31.5), at(32.5, 32.5), &options, &path, NULL));
    assert_near(path.length, sqrt(2), 1e-6);
    board_destroy(test);
}

static bool is_not_taken(void *user, pwk_polygon_id id)
{
    pwk_cell cell;
    assert_ok(pwk_grid_cell_of(user, id, &cell));
    return cell.column != 2 || cell.row != 3;
}

static void a_callback_keeps_a_path_off_a_cell(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    test->profile.moves = PWK_MOVES_FOUR;
    board_begin(test);
    test->filter.accept = is_not_taken;
    test->filter.user = test->grid;
    pwk_path path;
    const pwk_grid_options options = {.filter = &test->filter};
    assert_ok(pwk_grid_find_path(test->query, at(1.5, 3.5), at(3.5, 3.5), &options, &path, NULL));
    assert_near(path.length, 10, 0);
    board_destroy(test);
}

static void assert_not_created(pwk_cell_map map, pwk_grid_profile profile, pwk_status status,
                               const char *reason)
{
    pwk_grid *grid;
    pwk_error error;
    assert_status(pwk_grid_create(&map, &(pwk_grid_config){&profile, 1, {0}}, &grid, &error), status);
    assert_contains(error.message, reason);
    assert_null(grid);
}

static void a_radius_in_a_filter_is_refused(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    board_begin(test);
    pwk_filter filter = pwk_filter_default();
    filter.agent_radius = 1;
    pwk_grid_options options = pwk_grid_options_default();
    options.filter = &filter;
    pwk_error error;
    pwk_path path;
    assert_status(pwk_grid_find_path(test->query, at(0, 0), at(3, 0), &options, &path, &error),
                  PWK_ERROR_ARGUMENT);
    assert_contains(error.message, "agent_radius");
    board_destroy(test);
}

static void bad_maps_and_profiles_are_named(void **state)
{
    (void)state;
    const pwk_grid_profile usual = pwk_grid_profile_default();
    const pwk_cell_map small = pwk_cell_map_default(2, 2);
    assert_not_created(pwk_cell_map_default(0, 4), usual, PWK_ERROR_ARGUMENT, "0 by 4");
    assert_not_created(pwk_cell_map_default(16384, 8192), usual, PWK_ERROR_LIMIT, "67108864");
    assert_not_created(pwk_cell_map_default(65536, 65536), usual, PWK_ERROR_LIMIT, "16384");
    assert_not_created((pwk_cell_map){2, 2, .cell_size = NAN}, usual, PWK_ERROR_ARGUMENT, "cell_size");
    assert_not_created((pwk_cell_map){2, 2, .cell_size = 1, .origin.x = 1e9f}, usual, PWK_ERROR_ARGUMENT,
                       "origin");
    assert_not_created((pwk_cell_map){2, 2, .costs = (float[]){1, 1, 0, 1}, 1}, usual, PWK_ERROR_COST,
                       "column 0, row 1");
    assert_not_created((pwk_cell_map){2, 2, .areas = (pwk_area[]){0, 64, 0, 0}, NULL, 1}, usual,
                       PWK_ERROR_ARGUMENT, "column 1, row 0");
    pwk_grid_profile profiles[] = {usual, usual, usual, usual};
    profiles[0].radius = 16.5f;
    profiles[1].moves = (pwk_grid_moves)3;
    profiles[2].cluster_size = 3;
    profiles[3].costs[5] = -1;
    assert_not_created(small, profiles[0], PWK_ERROR_ARGUMENT, "radius is 16.5");
    assert_not_created(small, profiles[1], PWK_ERROR_ARGUMENT, "moves");
    assert_not_created(small, profiles[2], PWK_ERROR_ARGUMENT, "cluster_size is 3");
    assert_not_created(small, profiles[3], PWK_ERROR_COST, "costs[5]");
}

static void a_bad_edit_changes_nothing(void **state)
{
    (void)state;
    board *test = board_from_text(YARD, COUNT_OF(YARD));
    board_begin(test);
    const pwk_grid_edit good = {{{0, 0}, 1, 1}, PWK_GRID_BLOCK, 0, 0};
    const pwk_grid_edit bad[] = {{{{7, 0}, 2, 1}, PWK_GRID_OPEN, 0, 0},
                                 {{{1, 1}, 1, UINT32_MAX}, PWK_GRID_OPEN, 0, 0},
                                 {{{0, 0}, 1, 1}, PWK_GRID_SET_AREA, 64, 0},
                                 {{{0, 0}, 1, 1}, (pwk_grid_change)9, 0, 0},
                                 {{{0, 0}, 1, 1}, PWK_GRID_SET_COST, 0, NAN}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        pwk_error error;
        assert_true(pwk_grid_apply(test->grid, (pwk_grid_edit[]){good, bad[i]}, 2, &error) < PWK_OK);
        assert_contains(error.message, "edits[1]");
    }
    assert_int_equal(pwk_grid_get_map(test->grid).blocked[0], 0);
    assert_int_equal(pwk_grid_revision(test->grid), 0);
    board_edit(test, good);
    board_edit(test, good);
    assert_int_equal(pwk_grid_get_map(test->grid).blocked[0], 1);
    assert_int_equal(pwk_grid_revision(test->grid), 1);
    board_destroy(test);
}

static void profiles_of_one_grid_each_follow_its_edits(void **state)
{
    (void)state;
    pwk_grid_profile profiles[2] = {pwk_grid_profile_default(), pwk_grid_profile_default()};
    profiles[1].radius = 16;
    const pwk_cell_map map = pwk_cell_map_default(100, 70);
    pwk_grid *grid;
    assert_ok(pwk_grid_create(&map, &(pwk_grid_config){profiles, 2, {0}}, &grid, NULL));
    for (uint32_t gap = 30; gap < 34; gap++) {
        const pwk_grid_edit edits[] = {{{{50, 0}, 1, 70}, PWK_GRID_BLOCK, 0, 0},
                                       {{{50, 31}, 1, gap}, PWK_GRID_OPEN, 0, 0}};
        assert_ok(pwk_grid_apply(grid, edits, 2, NULL));
        for (uint32_t profile = 0; profile < 2; profile++) {
            pwk_grid_query *query;
            bool reachable;
            assert_ok(pwk_grid_query_create(grid, profile, NULL, &query, NULL));
            assert_ok(pwk_grid_is_reachable(query, at(16, 16), at(84, 16), NULL, &reachable));
            assert_int_equal(reachable, profile == 0 || gap >= 32);
            pwk_grid_query_destroy(query);
        }
    }
    pwk_grid_query *query;
    assert_status(pwk_grid_query_create(grid, 2, NULL, &query, NULL), PWK_ERROR_ARGUMENT);
    pwk_grid_destroy(grid);
}

static board *town(counter *memory)
{
    uint64_t seed = 5;
    board *self = board_create(90, 90);
    scatter_walls(self, &seed, 8);
    board_edit(self, (pwk_grid_edit){{{0, 0}, 90, 1}, PWK_GRID_OPEN, 0, 0});
    board_edit(self, (pwk_grid_edit){{{89, 0}, 1, 90}, PWK_GRID_OPEN, 0, 0});
    self->profile.has_clusters = true;
    self->allocator = counting_allocator(memory);
    return self;
}

static pwk_status cross_town(pwk_grid_query *query, pwk_grid_search search)
{
    pwk_path path;
    const pwk_grid_options options = {.search = search, .points = PWK_POINTS_SMOOTH};
    return pwk_grid_find_path(query, at(0.5, 0.5), at(89.5, 89.5), &options, &path, NULL);
}

static void warm_searches_allocate_nothing(void **state)
{
    (void)state;
    counter memory = {0};
    board *test = town(&memory);
    board_begin(test);
    size_t warm = 0;
    for (int round = 0; round < 60; round++) {
        warm = round == 3 ? memory.calls : warm;
        assert_ok(cross_town(test->query, (pwk_grid_search)(PWK_GRID_ASTAR + round % 3)));
    }
    assert_int_equal(memory.calls, warm);
    board_destroy(test);
    assert_int_equal(memory.live, 0);
}

/* Whatever fails is tried once more, and must then work. */
static void use_town(board *self)
{
    const pwk_grid_config config = {&self->profile, 1, self->allocator};
    if (pwk_grid_create(&self->map, &config, &self->grid, NULL) != PWK_OK) {
        assert_ok(pwk_grid_create(&self->map, &config, &self->grid, NULL));
    }
    if (pwk_grid_query_create(self->grid, 0, &self->allocator, &self->query, NULL) != PWK_OK) {
        assert_ok(pwk_grid_query_create(self->grid, 0, &self->allocator, &self->query, NULL));
    }
    pwk_grid_edit edits[16] = {{{{10, 10}, 70, 70}, PWK_GRID_SET_COST, 0, 2}};
    for (int i = 1; i < 16; i++) {
        edits[i] = (pwk_grid_edit){{{2 * i, 32}, 1, 1}, PWK_GRID_BLOCK, 0, 0};
    }
    const pwk_status edited = pwk_grid_apply(self->grid, edits, 16, NULL);
    assert_int_equal(pwk_grid_revision(self->grid), edited != PWK_ERROR_MEMORY);
    const pwk_status found = cross_town(self->query, PWK_GRID_HPA);
    assert_true(found == PWK_OK || found == PWK_ERROR_MEMORY);
    assert_ok(pwk_grid_apply(self->grid, edits, edited == PWK_ERROR_MEMORY ? 16 : 0, NULL));
    assert_ok(cross_town(self->query, PWK_GRID_HPA));
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t refused = 1;; refused++) {
        counter memory = {.refused_call = refused};
        board *test = town(&memory);
        use_town(test);
        board_destroy(test);
        assert_int_equal(memory.live, 0);
        if (memory.calls < refused) {
            assert_true(refused > 12);
            break;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_go_in_and_centres_or_corners_come_out),
        cmocka_unit_test(a_corner_that_came_out_means_the_same_cell_going_in),
        cmocka_unit_test(ends_outside_or_in_a_wall_get_a_status),
        cmocka_unit_test(searches_refuse_what_they_would_get_wrong),
        cmocka_unit_test(neighbours_in_two_clusters_take_no_detour_by_an_entrance),
        cmocka_unit_test(a_callback_keeps_a_path_off_a_cell),
        cmocka_unit_test(a_radius_in_a_filter_is_refused),
        cmocka_unit_test(bad_maps_and_profiles_are_named),
        cmocka_unit_test(a_bad_edit_changes_nothing),
        cmocka_unit_test(profiles_of_one_grid_each_follow_its_edits),
        cmocka_unit_test(warm_searches_allocate_nothing),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
