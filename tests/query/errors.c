/* Bad input, refused memory and warm queries, for every kind of query. */
#include "tests/support/counting.h"
#include "tests/support/questions.h"
#include "tests/support/world.h"

#include <float.h>

typedef struct fixture {
    world building;
    pwk_corridor *corridor;
} fixture;

static int set_up(void **state)
{
    static fixture shared;
    world_create(&shared.building, 3);
    while (pwk_mesh_get_info(shared.building.mesh)->link_count == 0) {
        shuffle_links(&shared.building);
    }
    shuffle_costs(&shared.building);
    *state = &shared;
    return pwk_corridor_create(shared.building.mesh, NULL, &shared.corridor, NULL);
}

static int tear_down(void **state)
{
    fixture *self = *state;
    pwk_corridor_destroy(self->corridor);
    world_destroy(&self->building);
    return 0;
}

static question random_question(fixture *self, uint32_t number)
{
    question made = {.kind = (question_kind)(number % QUESTION_KINDS), .radius = 12};
    made.start = random_place(&self->building);
    made.goal = random_place(&self->building);
    made.filter = number / QUESTION_KINDS % 2 ? &self->building.filter : NULL;
    return made;
}

/* The query must also give the same answer to a good question afterwards as before. */
static void assert_refused(fixture *self, const question *good, const question *bad, pwk_status expected)
{
    const answer before = ask(self->building.query, self->corridor, good);
    const pwk_status status = ask(self->building.query, self->corridor, bad).status;
    assert_that(status == expected, "question %d gave: %s", bad->kind, pwk_status_name(status));
    const answer after = ask(self->building.query, self->corridor, good);
    assert_true(before.status >= 0 && after.status == before.status && after.digest == before.digest);
}

static void points_that_are_not_finite_are_refused(void **state)
{
    for (uint32_t kind = 0; kind <= ASK_BELOW; kind++) {
        const question good = random_question(*state, kind);
        question bad = good;
        bad.start.point.y = NAN;
        assert_refused(*state, &good, &bad, PWK_ERROR_POINT);
        if (kind <= ASK_MOVE) {
            bad = good;
            bad.goal.point.z = -INFINITY;
            assert_refused(*state, &good, &bad, PWK_ERROR_POINT);
        }
    }
}

static float weigh_badly(void *user, pwk_polygon_id polygon)
{
    (void)polygon;
    return *(const float *)user;
}

static void bad_costs_are_refused(void **state)
{
    float costs[] = {-1, 0, NAN, INFINITY};
    for (uint32_t i = 0; i < QUESTION_KINDS * COUNT_OF(costs); i++) {
        const question good = random_question(*state, i);
        pwk_filter filter = pwk_filter_default();
        question bad = good;
        bad.filter = &filter;
        filter.costs[i % PWK_AREA_COUNT] = costs[i / QUESTION_KINDS];
        assert_refused(*state, &good, &bad, PWK_ERROR_COST);
        if (good.kind <= ASK_CORRIDOR || good.kind == ASK_WITHIN_COST) {
            filter = pwk_filter_default();
            filter.weigh = weigh_badly;
            filter.user = &costs[i / QUESTION_KINDS];
            assert_refused(*state, &good, &bad, PWK_ERROR_COST);
        }
    }
}

static void stale_ids_are_refused(void **state)
{
    const uint64_t ids[] = {0, 1000000, (1ull << 32) + 1, UINT64_MAX};
    for (uint32_t i = 0; i < (ASK_WITHIN_COST + 1) * COUNT_OF(ids); i++) {
        const question good = random_question(*state, i / COUNT_OF(ids));
        question bad = good;
        bad.start.polygon.value = ids[i % COUNT_OF(ids)];
        assert_refused(*state, &good, &bad, PWK_ERROR_STALE_ID);
    }
}

static void bad_radii_are_refused(void **state)
{
    const question_kind kinds[] = {ASK_PADDED, ASK_NEAREST_WALL, ASK_RANDOM_IN_CIRCLE,
                                   ASK_WALLS,  ASK_CIRCLE,       ASK_WITHIN_COST,
                                   ASK_BELOW};
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const question good = random_question(*state, kinds[i / 2]);
        question bad = good;
        bad.radius = i % 2 ? -1 : NAN;
        assert_refused(*state, &good, &bad,
                       good.kind == ASK_WITHIN_COST ? PWK_ERROR_COST : PWK_ERROR_ARGUMENT);
    }
}

static void extreme_but_finite_numbers_give_finite_answers(void **state)
{
    fixture *self = *state;
    const float extremes[] = {FLT_MAX, 1e20f, 1e9f, 1e-30f, FLT_TRUE_MIN};
    for (uint32_t i = 0; i < 80 * QUESTION_KINDS; i++) {
        const float extreme = extremes[random_below(&self->building.seed, COUNT_OF(extremes))];
        question asked = random_question(self, i);
        pwk_filter filter = pwk_filter_default();
        float *numbers[] = {
            &asked.start.point.x, &asked.goal.point.z,           &asked.goal.point.y,         &asked.radius,
            &filter.costs[0],     &filter.costs[PWK_AREA_WATER], &filter.costs[PWK_AREA_JUMP]};
        const uint32_t which = random_below(&self->building.seed, COUNT_OF(numbers));
        *numbers[which] = extreme;
        asked.filter = &filter;
        const answer given = ask(self->building.query, self->corridor, &asked);
        assert_that(given.status >= 0 && isfinite(given.digest), "question %d with number %u at %g gave: %s",
                    asked.kind, which, extreme, pwk_status_name(given.status));
    }
}

static void small_buffers_get_the_first_results_and_the_count(void **state)
{
    world *building = &((fixture *)*state)->building;
    pwk_query *query = building->query;
    const pwk_location centre = ground_at(&building->level, 0, 0);
    const pwk_bounds all = pwk_mesh_get_info(building->mesh)->bounds;
    pwk_wall wall;
    pwk_polygon_id polygon;
    pwk_reached reached;
    uint32_t count;
    assert_status(pwk_find_walls(query, centre, 30, NULL, &wall, 1, &count), PWK_BUFFER_TOO_SMALL);
    assert_true(count > 1);
    assert_status(pwk_find_walls(query, centre, 30, NULL, NULL, 0, &count), PWK_BUFFER_TOO_SMALL);
    assert_status(pwk_find_walls(query, centre, 30, NULL, NULL, 1, &count), PWK_ERROR_ARGUMENT);
    assert_status(pwk_find_polygons_in_circle(query, centre, 30, NULL, &polygon, 1, &count),
                  PWK_BUFFER_TOO_SMALL);
    assert_true(count > 1 && polygon.value == centre.polygon.value);
    assert_status(pwk_find_polygons_within_cost(query, centre, 30, NULL, &reached, 1, &count),
                  PWK_BUFFER_TOO_SMALL);
    assert_true(count > 1 && reached.polygon.value == centre.polygon.value);
    assert_status(pwk_find_polygons_in_box(query, all, NULL, &polygon, 1, &count), PWK_BUFFER_TOO_SMALL);
    assert_int_equal(count, pwk_mesh_get_info(building->mesh)->polygon_count);
}

/* Asks the questions twice with a new query and corridor. Returns whether an allocation was refused. */
static bool ask_while_counting(fixture *self, const question *questions, uint32_t count, size_t refused_call)
{
    counter memory = {.refused_call = refused_call};
    const pwk_allocator allocator = counting_allocator(&memory);
    pwk_query *query = NULL;
    pwk_corridor *corridor = NULL;
    pwk_status status = pwk_query_create(self->building.mesh, &allocator, &query, NULL);
    status = status ? status : pwk_corridor_create(self->building.mesh, &allocator, &corridor, NULL);
    assert_status(status, memory.calls == refused_call ? PWK_ERROR_MEMORY : PWK_OK);
    for (uint32_t i = 0; status == PWK_OK && i < 2 * count; i++) {
        const question *asked = &questions[i < count ? i : i - count];
        const size_t calls = memory.calls;
        answer given = ask(query, corridor, asked);
        assert_that(i < count || memory.calls == calls, "question %d allocated when warm", asked->kind);
        if (calls < refused_call && memory.calls >= refused_call) {
            assert_status(given.status, PWK_ERROR_MEMORY);
            given = ask(query, corridor, asked);
        }
        const answer expected = ask(self->building.query, self->corridor, asked);
        assert_true(given.status == expected.status && given.digest == expected.digest);
    }
    pwk_corridor_destroy(corridor);
    pwk_query_destroy(query);
    assert_int_equal(memory.live, 0);
    return memory.calls >= refused_call;
}

static void refused_memory_is_an_error_and_warm_queries_need_none(void **state)
{
    for (uint32_t kind = 0; kind < 2 * QUESTION_KINDS; kind++) {
        question questions[16];
        for (size_t i = 0; i < COUNT_OF(questions); i++) {
            questions[i] = random_question(*state, kind);
            questions[i].radius = 4 * (float)(i + 1);
        }
        size_t refused_call = 1;
        while (ask_while_counting(*state, questions, COUNT_OF(questions), refused_call)) {
            refused_call++;
        }
    }
}

static void a_refused_owner_is_null(void **state)
{
    const fixture *self = *state;
    pwk_query *query = self->building.query;
    pwk_corridor *corridor = self->corridor;
    assert_status(pwk_query_create(NULL, NULL, &query, NULL), PWK_ERROR_ARGUMENT);
    assert_status(pwk_corridor_create(NULL, NULL, &corridor, NULL), PWK_ERROR_ARGUMENT);
    assert_true(!query && !corridor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_that_are_not_finite_are_refused),
        cmocka_unit_test(bad_costs_are_refused),
        cmocka_unit_test(stale_ids_are_refused),
        cmocka_unit_test(bad_radii_are_refused),
        cmocka_unit_test(a_refused_owner_is_null),
        cmocka_unit_test(extreme_but_finite_numbers_give_finite_answers),
        cmocka_unit_test(small_buffers_get_the_first_results_and_the_count),
        cmocka_unit_test(refused_memory_is_an_error_and_warm_queries_need_none),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
