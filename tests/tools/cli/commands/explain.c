/* explain, and baking with its advice. */
#define _XOPEN_SOURCE 700
#include "tests/tools/cli/program.h"

/* With Z up, far from zero: two floors that meet at a step of 0.6, and one apart that faces down. */
static void write_terrace(void)
{
    write_text("terrace.obj", "v 500000 0 7\nv 500010 0 7\nv 500010 10 7\nv 500000 10 7\nf 1 2 3 4\n"
                              "v 500010 0 7.6\nv 500020 0 7.6\nv 500020 10 7.6\nv 500010 10 7.6\nf 5 6 7 8\n"
                              "f 2 5 8 3\n"
                              "v 500000 20 7\nv 500005 20 7\nv 500005 25 7\nv 500000 25 7\nf -1 -2 -3 -4\n");
}

static void the_advice_is_a_flag_that_bake_takes(void **state)
{
    (void)state;
    write_terrace();
    const cJSON *answer = run_json("explain terrace.obj --up z --from 500002,5,7 --to 500018,5,7.6 --json");
    assert_true(cJSON_IsFalse(member(answer, "connected")) &&
                cJSON_IsTrue(member(answer, "advice_is_enough")));
    assert_string_equal(text_of(answer, "cause"), "climb");
    assert_string_equal(text_of(answer, "advice"), "--max-climb 0.6");
    assert_string_equal(text_of(answer, "setting"), "max_climb");
    assert_near(number_of(answer, "measured"), 0.6, 0.002);
    assert_json_point(member(answer, "at"), 500010, 5, 7.3, 0.4);

    run(0, "bake terrace.obj --up z -o terrace.pwk --max-climb 0.6");
    const cJSON *path = run_json("path terrace.pwk --from 500002,5,7 --to 500018,5,7.6 --json");
    assert_string_equal(text_of(path, "status"), "complete");
    assert_string_equal(
        run(0, "explain terrace.obj --up z --max-climb 0.6 --from 500002,5,7 --to 500018,5,7.6 --json")
            .output,
        "{\"connected\":true}\n");
}

static void spots_are_explained_to_people_and_programs(void **state)
{
    (void)state;
    write_terrace();
    assert_true(
        cJSON_IsTrue(member(run_json("explain terrace.obj --up z --at 500005,5,9 --json"), "walkable")));
    const cJSON *answer = run_json("explain terrace.obj --up z --at 500002,22,7 --json");
    assert_string_equal(text_of(answer, "cause"), "faces_down");
    assert_string_equal(text_of(answer, "advice"), "--winding both");
    assert_contains(run(0, "explain terrace.obj --up z --at 500005,5,7").output, "yes");
    assert_contains(run(0, "explain terrace.obj --up z --at 500002,15,7").output, "no triangle lies under");
}

/* As a flag, the ogre's climb would be more than the rat's height, and the bake would be refused. */
static void advice_for_one_of_several_profiles_names_it(void **state)
{
    (void)state;
    write_terrace();
    write_text(
        "two.json",
        "{\"up\": \"z\", \"profiles\": [{\"name\": \"rat\", \"agent_height\": 0.5}, {\"name\": \"ogre\"}]}");
    const cJSON *answer = run_json(
        "explain terrace.obj --config two.json --profile ogre --from 500002,5,7 --to 500018,5,7.6 --json");
    assert_string_equal(text_of(answer, "advice"), "set max_climb to 0.6 in the profile \"ogre\"");
    assert_near(number_of(answer, "value"), 0.6, 1e-6);
    answer = run_json("explain terrace.obj --config two.json --at 500002,22,7 --json");
    assert_string_equal(text_of(answer, "advice"), "--winding both");
}

/* A floor with a closed box on it, and a terrace 0.6 higher with a lintel 1.7 over it. */
static void solids_and_several_faults_are_reported(void **state)
{
    (void)state;
    write_text("yard.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n"
                           "v 2 -1 2\nv 2 -1 8\nv 8 -1 8\nv 8 -1 2\nv 2 4 2\nv 2 4 8\nv 8 4 8\nv 8 4 2\n"
                           "f 8 7 6 5\nf 9 10 11 12\nf 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\n"
                           "v 20 0.6 0\nv 20 0.6 10\nv 40 0.6 10\nv 40 0.6 0\nf -4 -3 -2 -1\n"
                           "v 28 2.3 0\nv 28 2.3 10\nv 30 2.3 10\nv 30 2.3 0\nf -1 -2 -3 -4\n"
                           "v 28 6 0\nv 28 6 10\nf -6 -5 -1 -2\n");
    const cJSON *answer = run_json("explain yard.obj --at 5,0,5 --json");
    assert_string_equal(text_of(answer, "cause"), "inside_solid");
    assert_string_equal(text_of(answer, "advice"), "--winding both");
    assert_contains(run(0, "explain yard.obj --at 5,0,5").output, "lies inside a solid");
    assert_contains(run(0, "explain yard.obj --at 5,0,5 --winding both").output, "yes");

    answer = run_json("explain yard.obj --from 15,0,5 --to 35,0.6,5 --json");
    assert_true(cJSON_IsFalse(member(answer, "advice_is_enough")));
    assert_string_equal(text_of(answer, "full_advice"),
                        "set agent_height to 1.7; it is enough if you also set max_climb to 0.6");
    assert_contains(
        run(0, "explain yard.obj --from 15,0,5 --to 35,0.6,5 --agent-height 1.7 --max-climb 0.6").output,
        "yes");
}

static void a_question_must_be_one_of_the_two(void **state)
{
    (void)state;
    write_terrace();
    assert_contains(run(2, "explain terrace.obj").errors, "--at");
    assert_contains(run(2, "explain terrace.obj --at 0,0,0 --to 1,1,1").errors, "either");
    assert_contains(run(2, "explain terrace.obj --from 0,0,0").errors, "--to");
    assert_contains(run(1, "explain terrace.obj --at 0,0,0 --profile elf").errors, "\"elf\"");
    assert_contains(run(1, "explain none.obj --at 0,0,0").errors, "none.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_advice_is_a_flag_that_bake_takes),
        scratch_test(spots_are_explained_to_people_and_programs),
        scratch_test(advice_for_one_of_several_profiles_names_it),
        scratch_test(solids_and_several_faults_are_reported),
        scratch_test(a_question_must_be_one_of_the_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
