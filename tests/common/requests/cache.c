#include "tests/common/requests/mock.h"

/* Serves a request to its end, and checks that the path is its own. */
static bool is_cached(mock *world, pwk_request request)
{
    const uint32_t searches_before = world->search_count;
    const pwk_request_id id = submit(world, request);
    update(world, UINT32_MAX);
    const pwk_request_info info = info_of(world, id);
    assert_status(info.status, world->end_status);
    assert_near(info.path.points[1].x, request.goal.x, 0);
    assert_int_equal(world->search_count - searches_before, !info.cached);
    assert_ok(pwk_queue_release(world->queue, id));
    return info.cached;
}

static void a_repeated_route_costs_one_unit_until_the_world_changes(void **state)
{
    (void)state;
    mock world;
    mock_start(&world, 30, 4);
    world.end_status = PWK_PARTIAL;
    assert_false(is_cached(&world, mock_request(9)));
    assert_true(is_cached(&world, mock_request(9)));
    const pwk_request_id id = submit(&world, mock_request(9));
    assert_int_equal(update(&world, 100), 1);
    world.revision++;
    assert_false(is_cached(&world, mock_request(5)));
    assert_false(is_cached(&world, mock_request(9)));
    assert_true(is_cached(&world, mock_request(9)));
    assert_true(info_of(&world, id).outdated);
    assert_near(info_of(&world, id).path.points[1].x, 9, 0);
    mock_stop(&world);
}

static void the_least_recently_used_route_makes_room(void **state)
{
    (void)state;
    enum {
        ROUTE_COUNT = 12
    };
    for (uint32_t size = 0; size <= 8; size++) {
        mock world;
        mock_start(&world, 30, size);
        uint32_t last_used[ROUTE_COUNT] = {0};
        uint64_t seed = size;
        for (uint32_t turn = 1; turn <= 500; turn++) {
            const uint32_t route = random_below(&seed, ROUTE_COUNT);
            uint32_t used_since = 0;
            for (uint32_t other = 0; other < ROUTE_COUNT; other++) {
                used_since += last_used[other] > last_used[route];
            }
            assert_int_equal(is_cached(&world, mock_request(route + 1)),
                             last_used[route] && used_since < size);
            last_used[route] = turn;
        }
        mock_stop(&world);
    }
}

static void any_difference_makes_another_route(void **state)
{
    (void)state;
    pwk_request requests[15];
    pwk_filter filters[6];
    for (size_t index = 0; index < COUNT_OF(requests); index++) {
        requests[index] = mock_request(3);
    }
    for (size_t index = 0; index < COUNT_OF(filters); index++) {
        filters[index] = pwk_filter_default();
        requests[index].options.filter = &filters[index];
    }
    filters[1].areas = 1;
    filters[2].costs[PWK_AREA_COUNT - 1] = 2;
    filters[3].required_flags = 2;
    filters[4].excluded_flags = 0;
    filters[5].agent_radius = 1;
    requests[13].start.z = 1;
    requests[6].goal.y = 1;
    requests[7].options.snap_sideways = 1;
    requests[8].options.snap_vertical = 1;
    requests[9].options.mode = PWK_PATH_FAST;
    requests[10].options.mark_area_changes = true;
    requests[11].options.follow_ground = true;
    requests[12].options.corner_padding = 1;

    mock world;
    mock_start(&world, 30, COUNT_OF(requests));
    for (size_t index = 0; index < 2 * COUNT_OF(requests); index++) {
        assert_int_equal(is_cached(&world, requests[index % COUNT_OF(requests)]),
                         index >= COUNT_OF(requests));
    }
    mock_stop(&world);
}

static bool accept_all(void *user, pwk_polygon_id polygon)
{
    (void)user;
    return polygon.value != 0;
}

static float weigh_evenly(void *user, pwk_polygon_id polygon)
{
    (void)user;
    (void)polygon;
    return 1;
}

static void filters_with_callbacks_bypass_the_cache(void **state)
{
    (void)state;
    mock world;
    mock_start(&world, 30, 1);
    pwk_filter filters[3] = {pwk_filter_default(), pwk_filter_default(), pwk_filter_default()};
    filters[1].accept = accept_all;
    filters[2].weigh = weigh_evenly;
    for (size_t turn = 0; turn < 2 * COUNT_OF(filters); turn++) {
        pwk_request request = mock_request(3);
        request.options.filter = &filters[turn % COUNT_OF(filters)];
        assert_int_equal(is_cached(&world, request), turn == COUNT_OF(filters));
    }
    mock_stop(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_route_costs_one_unit_until_the_world_changes),
        cmocka_unit_test(the_least_recently_used_route_makes_room),
        cmocka_unit_test(any_difference_makes_another_route),
        cmocka_unit_test(filters_with_callbacks_bypass_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
