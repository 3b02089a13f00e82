/* Steps, judged on the true ground at any angle and offset. */
#include "tests/support/scene.h"

static scene turned_scene(uint64_t *seed)
{
    scene level = scene_create();
    level.turn = *seed % 4 ? random_between(seed, 0, 360) : 0;
    return level;
}

/* Destroys the scene. Both points lie on z = 0. */
static bool can_walk(scene *level, double from_x, double from_y, double to_x, double to_y)
{
    pwk_path path;
    scene_bake(level);
    const pwk_status status = pwk_find_path(level->query, scene_point(level, from_x, from_y, 0),
                                            scene_point(level, to_x, to_y, 0), NULL, &path);
    scene_destroy(level);
    return status == PWK_OK;
}

typedef enum build {
    OF_PILLARS,
    OF_SLABS, /* Each reaches to the back, under those above. */
    OF_OPEN_TREADS,
    BETWEEN_WALLS,
    BUILD_COUNT
} build;

/* The flight is 15% wider than the agent. */
static bool can_climb_flight(uint64_t seed, build kind, float tread, float riser)
{
    scene level = turned_scene(&seed);
    const float start = random_between(&seed, 0, 1);
    const int count = (int)(3 / riser);
    const float end = start + (float)count * tread;
    add_floor(&level, -5, -4, end + 6, 4, 0);
    add_box(&level, end, -3, end + 5, 3, 0, (float)count * riser);
    for (int i = 0; i < count; i++) {
        const float top = (float)(i + 1) * riser;
        const float front = start + (float)i * tread;
        add_box(&level, front, -0.575f, kind == OF_SLABS ? end : front + tread, 0.575f,
                kind == OF_SLABS         ? top - riser
                : kind == OF_OPEN_TREADS ? top - 0.03f
                                         : 0,
                top);
    }
    for (int side = -1; side <= 1 && kind == BETWEEN_WALLS; side += 2) {
        add_box(&level, start, 0.675f * (float)side - 0.1f, end, 0.675f * (float)side + 0.1f, 0, 7);
    }
    return can_walk(&level, -3, 0, end + 3, (float)count * riser);
}

static void a_flight_within_the_limits_is_walkable_whatever_its_tread(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 160; round++) {
        uint64_t seed = round;
        const float tread = random_between(&seed, 0.03f, 0.45f);
        const float riser = fminf(tread * random_between(&seed, 0.7f, 1), 0.4f);
        assert_that(can_climb_flight(round / BUILD_COUNT, (build)(round % BUILD_COUNT), tread, riser),
                    "round %d: %g by %g", (int)round, riser, tread);
    }
}

static void a_ladder_is_no_flight(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        assert_false(can_climb_flight(seed, OF_PILLARS, 0.05f, 0.3f));
    }
}

/* Each adds ground from x = -6 to 6, with a step at `x`, and gives the height of its eastern end. */
typedef float step(scene *level, float x, float height);

static float add_stacked_slabs(scene *level, float x, float height)
{
    add_floor(level, -6, -4, 6, 4, 0);
    add_box(level, x, -4, 6, 4, 0, height / 2);
    add_box(level, x, -4, 6, 4, height / 2, height);
    return height;
}

static float add_leaning_riser(scene *level, float x, float height)
{
    add_floor(level, -6, -4, 6, 4, 0);
    add_ramp(level, x, -4, x + 0.2f, 4, 0, height);
    add_floor(level, x + 0.2f, -4, 6, 4, height);
    return height;
}

static float add_step_in_a_dip(scene *level, float x, float height)
{
    add_ramp(level, -6, -4, x, 4, 0.7f * (x + 6), 0);
    add_ramp(level, x, -4, 6, 4, height, height - 0.7f * (6 - x));
    return height - 0.7f * (6 - x);
}

static float add_step_on_a_climb(scene *level, float x, float height)
{
    add_ramp(level, -6, -4, x, 4, -0.7f * (x + 6), 0);
    add_ramp(level, x, -4, 6, 4, height, height + 0.7f * (6 - x));
    return height + 0.7f * (6 - x);
}

static float add_kerb_with_an_edging(scene *level, float x, float height)
{
    add_floor(level, -6, -4, 6, 4, 0);
    add_box(level, x, -4, 6, 4, 0, 0.2f);
    add_quad(level, (pwk_vec3){x, 0.2f, -4}, (pwk_vec3){x, 0.2f, 4}, (pwk_vec3){x, height, 4},
             (pwk_vec3){x, height, -4});
    return 0.2f;
}

static bool can_pass_step(step *add, uint64_t seed, float height)
{
    scene level = turned_scene(&seed);
    const float end = add(&level, random_between(&seed, -1, 1), height);
    return can_walk(&level, -5.4, level.vertices[0].y, 5.4, end);
}

static void a_step_is_passed_up_to_the_climb_and_never_above(void **state)
{
    (void)state;
    step *const kinds[] = {add_stacked_slabs, add_leaning_riser, add_step_in_a_dip, add_step_on_a_climb,
                           add_kerb_with_an_edging};
    for (uint64_t seed = 0; seed < 24; seed++) {
        for (uint32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            assert_that(can_pass_step(kinds[kind], seed, 0.38f), "seed %d: step %u is not passed", (int)seed,
                        kind);
            assert_that(!can_pass_step(kinds[kind], seed, seed % 2 ? 0.44f : 0.6f),
                        "seed %d: step %u is passed", (int)seed, kind);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_within_the_limits_is_walkable_whatever_its_tread),
        cmocka_unit_test(a_ladder_is_no_flight),
        cmocka_unit_test(a_step_is_passed_up_to_the_climb_and_never_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
