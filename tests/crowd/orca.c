/* ORCA's limits and their solver, against simulation and a search of all velocities. */
#include "crowd/src/orca.h"
#include "tests/support/testing.h"

static pwk_flat random_flat(uint64_t *seed, float reach)
{
    const float x = random_between(seed, -reach, reach);
    return (pwk_flat){x, random_between(seed, -reach, reach)};
}

static float worst_breach(const pwk_limits *limits, pwk_flat velocity)
{
    float worst = 0;
    for (uint32_t i = 0; i < limits->count; i++) {
        worst = fmaxf(worst, limits->items[i].least - flat_dot(limits->items[i].normal, velocity));
    }
    return worst;
}

static void no_velocity_on_a_fine_grid_is_better(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        pwk_limits limits = {.count = 0};
        for (int i = 0; i <= round % 9; i++) {
            const pwk_flat normal = flat_unit(random_flat(&seed, 1));
            pwk_add_limit(&limits, (pwk_limit){normal, random_between(&seed, -1, 0.5f)});
        }
        const pwk_flat wish = random_flat(&seed, 1.5f);
        const pwk_flat chosen = pwk_choose_velocity(&limits, wish, 1);
        assert_true(flat_length(chosen) <= 1.0001f);
        for (int i = 0; i < 81 * 81; i++) {
            const pwk_flat other =
                flat_limited((pwk_flat){(float)(i % 81) / 40 - 1, floorf((float)i / 81) / 40 - 1}, 1);
            assert_true(worst_breach(&limits, chosen) <= worst_breach(&limits, other) + 1e-3f);
            assert_true(worst_breach(&limits, other) > 0 ||
                        flat_distance(chosen, wish) <= flat_distance(other, wish) + 1e-4f);
        }
    }
}

static void two_who_keep_their_limits_do_not_meet_within_the_horizon(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        const pwk_flat direction = flat_unit(random_flat(&seed, 1));
        const pwk_flat offset = flat_times(direction, random_between(&seed, 1.01f, 5));
        pwk_flat velocities[2];
        velocities[0] = random_flat(&seed, 2);
        velocities[1] = random_flat(&seed, 2);
        pwk_flat chosen[2];
        for (int i = 0; i < 2; i++) {
            const pwk_encounter other = {flat_times(offset, i ? -1.0f : 1.0f),
                                         flat_minus(velocities[i], velocities[1 - i]), 1, i ? 0.3f : 0.7f,
                                         i ? 0.7f : 0.3f};
            pwk_limits limits = {.count = 0};
            pwk_add_limit(&limits, pwk_limit_for(other, velocities[i], 0.5f, 4));
            chosen[i] = pwk_choose_velocity(&limits, random_flat(&seed, 2), 10);
        }
        const pwk_flat path_end = flat_times(flat_minus(chosen[0], chosen[1]), 2);
        assert_true(flat_distance(offset, flat_nearest_on(offset, (pwk_flat){0, 0}, path_end)) >= 0.999f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_velocity_on_a_fine_grid_is_better),
        cmocka_unit_test(two_who_keep_their_limits_do_not_meet_within_the_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
