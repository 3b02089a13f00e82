#define _XOPEN_SOURCE 700
#include "tests/cli/program.h"

typedef struct trace_row {
    double x, y, z;
    char state[16];
} trace_row;

static void bake_two_floors(void)
{
    write_two_floors();
    run(0, "bake level.obj -o mesh.pwk");
}

static trace_row traced(int step, int agent)
{
    pwk_file_bytes trace;
    char start[32];
    assert_ok(pwk_file_read("trace.csv", &trace, NULL));
    (void)snprintf(start, sizeof start, "\n%d,%d,", step, agent);
    char *at = strstr(trace.data, start);
    assert_that(at, "the trace lacks agent %d at step %d", agent, step);
    trace_row row;
    row.x = strtod(at + strlen(start), &at);
    row.y = strtod(at + 1, &at);
    row.z = strtod(at + 1, &at);
    (void)snprintf(row.state, sizeof row.state, "%.*s", (int)strcspn(at + 1, "\n"), at + 1);
    pwk_file_bytes_free(&trace);
    return row;
}

static void write_four_agents(void)
{
    write_text("plan.json",
               "{\"step\": 0.05, \"duration\": 10, \"defaults\": {\"max_speed\": 2}, \"agents\": ["
               "{\"position\": [2, 1, 2], \"goal\": [12, 1, 2]},"
               "{\"position\": [2, 1, 8], \"goal\": [18, 1, 8], \"max_speed\": 0.5},"
               "{\"position\": [15, 1, 5], \"goal\": [33, 1, 5]},"
               "{\"position\": [33, 1, 2], \"stands_firm\": true, \"priority\": 3}]}");
}

static void the_report_and_the_trace_tell_what_each_agent_did(void **state)
{
    (void)state;
    bake_two_floors();
    write_four_agents();
    const cJSON *report = run_json("crowd mesh.pwk plan.json --trace trace.csv --json");
    assert_near(number_of(report, "agents"), 4, 0);
    assert_near(number_of(report, "steps"), 200, 0);
    assert_true(number_of(report, "simulate_ms") > 0);
    static const char *const endings[] = {"arrived", "moving", "unreachable", "idle"};
    for (int agent = 0; agent < 4; agent++) {
        const trace_row last = traced(200, agent);
        assert_string_equal(last.state, endings[agent]);
        assert_near(number_of(member(report, "states"), endings[agent]), 1, 0);
    }
    assert_near(traced(0, 0).x, 2, 0);
    assert_near(traced(60, 0).x - traced(40, 0).x, 2, 0.02);
    assert_near(traced(60, 1).x - traced(40, 1).x, 0.5, 0.02);
    assert_near(traced(200, 0).x, 12, 0.11);
    assert_near(traced(200, 2).x, 19.4, 0.4);
}

static void a_trace_has_every_agent_at_every_step_in_order(void **state)
{
    (void)state;
    write_two_floors();
    run(0, "import level.obj -o mesh.pwk");
    write_text("plan.json", "{\"step\": 0.1, \"duration\": 0.1, \"agents\": "
                            "[{\"position\": [2.5, 1, 3]}, {\"position\": [9, 1.5, 4]}]}");
    run(0, "crowd mesh.pwk plan.json --trace trace.csv");
    assert_file_holds("trace.csv", "step,agent,x,y,z,state\n"
                                   "0,0,2.5,1,3,idle\n0,1,9,1,4,idle\n1,0,2.5,1,3,idle\n1,1,9,1,4,idle\n");
    write_text("plan.json", "{\"step\": 1, \"duration\": 0, \"agents\": []}");
    run(0, "crowd mesh.pwk plan.json --trace trace.csv -o tracks.svg");
    assert_file_holds("trace.csv", "step,agent,x,y,z,state\n");
}

static void threads_do_not_change_the_trace(void **state)
{
    (void)state;
    bake_two_floors();
    write_four_agents();
    run(0, "crowd mesh.pwk plan.json --trace one.csv --threads 1");
    run(0, "crowd mesh.pwk plan.json --trace three.csv --threads 3");
    pwk_file_bytes one;
    assert_ok(pwk_file_read("one.csv", &one, NULL));
    assert_file_holds("three.csv", one.data);
    pwk_file_bytes_free(&one);
}

static void places_are_in_the_levels_coordinates_and_speeds_in_world_units(void **state)
{
    (void)state;
    write_text("survey.obj", "v 51234000 543210000 700\nv 51236000 543210000 700\n"
                             "v 51236000 543211000 700\nv 51234000 543211000 700\nf 1 2 3 4\n");
    run(0, "bake survey.obj -o mesh.pwk --up z --scale 0.01");
    write_text("plan.json", "{\"step\": 0.1, \"duration\": 8, \"agents\": [{\"position\": "
                            "[51234200, 543210200, 700], \"goal\": [51234200, 543210800, 700]}]}");
    run(0, "crowd mesh.pwk plan.json --trace trace.csv");
    assert_near(traced(20, 0).y - traced(10, 0).y, 150, 2);
    assert_near(traced(80, 0).x, 51234200, 11);
    assert_near(traced(80, 0).y, 543210800, 11);
    assert_near(traced(80, 0).z, 700, 1);
}

static void tracks_are_drawn(void **state)
{
    (void)state;
    bake_two_floors();
    write_four_agents();
    run(0, "crowd mesh.pwk plan.json -o tracks.svg --title Errands");
    pwk_file_bytes picture;
    assert_ok(pwk_file_read("tracks.svg", &picture, NULL));
    assert_contains(picture.data, ">Errands<");
    assert_contains(picture.data, ">Tracks<");
    pwk_file_bytes_free(&picture);
    assert_contains(run(2, "crowd mesh.pwk plan.json --trace plan.json").errors, "would replace the input");
}

/* Each halts at the edge of its own mesh, up to two cells more than its profile's radius from x = 20. */
static void agents_walk_on_the_mesh_of_their_profile(void **state)
{
    (void)state;
    write_two_floors();
    write_text("sizes.json",
               "{\"cell_size\": 0.25, \"profiles\": [{\"name\": \"rat\", \"agent_radius\": 0.25},"
               "{\"name\": \"human\", \"agent_radius\": 1}, {\"name\": \"ogre\", \"agent_radius\": 2}]}");
    run(0, "bake level.obj -o mesh.pwk --config sizes.json");
    static const struct {
        const char *defaults, *command;
        double edge;
    } cases[] = {
        {"{}", "crowd mesh.pwk plan.json --trace trace.csv", 19.75},
        {"{\"profile\": \"human\"}", "crowd mesh.pwk plan.json --trace trace.csv --threads 3", 19},
        {"{\"profile\": \"human\"}", "crowd mesh.pwk plan.json --trace trace.csv --profile ogre", 18},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char plan[512];
        (void)snprintf(plan, sizeof plan,
                       "{\"step\": 0.1, \"duration\": 8, \"defaults\": %s, \"agents\": ["
                       "{\"position\": [15, 1, 3], \"goal\": [33, 1, 3]},"
                       "{\"position\": [15, 1, 7], \"goal\": [33, 1, 7], \"profile\": \"ogre\"}]}",
                       cases[index].defaults);
        write_text("plan.json", plan);
        run(0, cases[index].command);
        assert_near(traced(80, 0).x, cases[index].edge - 0.25, 0.25);
        assert_near(traced(80, 1).x, 17.75, 0.25);
    }
    assert_contains(run(1, "crowd mesh.pwk plan.json --profile troll").errors, "troll");
}

#define TIMES "\"step\": 0.1, \"duration\": 1, "
#define SECOND_AGENT(keys) "{" TIMES "\"agents\": [{\"position\": [2, 1, 2]}, {" keys "}]}"

static void a_bad_scenario_names_the_key_and_leaves_no_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{\n\"step\": NaN}", "plan.json:2: not valid JSON"},
        {"[]", "must be an object"},
        {"{\"duration\": 1, \"agents\": []}", "step: is missing"},
        {"{\"step\": 0, \"duration\": 1}", "step: must be"},
        {"{\"step\": 0.1, \"duration\": -1}", "duration: must be"},
        {"{\"step\": 0.1, \"duration\": 1e999}", "duration: must be"},
        {"{\"step\": 0.1, \"duration\": 1}", "agents: is missing"},
        {"{" TIMES "\"agent\": []}", "did you mean \"agents\"?"},
        {"{" TIMES "\"defaults\": {\"maxspeed\": 1}}", "did you mean \"max_speed\"?"},
        {"{" TIMES "\"defaults\": {\"goal\": [0, 0, 0]}}", "defaults: unknown key \"goal\""},
        {"{" TIMES "\"defaults\": {\"radius\": -1}}", "defaults: radius"},
        {"{" TIMES "\"defaults\": {\"height\": \"2\"}}", "defaults.height: must be a number"},
        {"{" TIMES "\"defaults\": {\"groups\": 1.5}}", "defaults.groups: must be a whole number"},
        {"{" TIMES "\"defaults\": {\"stands_firm\": 1}}", "defaults.stands_firm: must be true or false"},
        {"{" TIMES "\"defaults\": {\"profile\": 1}}", "defaults.profile: must be the name"},
        {SECOND_AGENT("\"position\": [5, 1, 5], \"profile\": \"\""), "agents[1].profile: must be the name"},
        {SECOND_AGENT("\"position\": [5, 1, 5], \"profile\": \"ogre\""), "\"ogre\""},
        {SECOND_AGENT(""), "agents[1].position: is missing"},
        {SECOND_AGENT("\"position\": [5, 1, 5], \"goal\": [1, 2]"), "agents[1].goal: must be a point"},
        {SECOND_AGENT("\"position\": [5, 1, 5], \"priority\": 16"), "agents[1]: priority"},
        {SECOND_AGENT("\"position\": [5, 1, 50]"), "agents[1]: the position 5,1,50 is off the mesh"},
    };
    bake_two_floors();
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        write_text("plan.json", cases[index][0]);
        const outcome result = run(1, "crowd mesh.pwk plan.json --trace trace.csv --json");
        assert_contains(result.errors, cases[index][1]);
        assert_string_equal(result.output, "");
        assert_int_equal(count_files(), 3);
    }
}

/* Its rows would take more bytes than 47 bits can address. */
static void a_trace_too_long_for_memory_is_refused_before_the_simulation(void **state)
{
    (void)state;
    bake_two_floors();
    write_text("trace.csv", "old");
    FILE *plan = fopen("plan.json", "w");
    assert_non_null(plan);
    (void)fputs("{\"step\": 1, \"duration\": 1e8, \"agents\": [", plan);
    for (int agent = 0; agent < 100000; agent++) {
        (void)fprintf(plan, "%s{\"position\": [900, 1, 2]}", agent ? "," : "");
    }
    (void)fputs("]}", plan);
    assert_int_equal(fclose(plan), 0);
    /* A sanitizer would otherwise end the program for asking. */
    assert_int_equal(setenv("ASAN_OPTIONS", "allocator_may_return_null=1", 1), 0);
    assert_int_equal(setenv("TSAN_OPTIONS", "allocator_may_return_null=1", 1), 0);
    assert_contains(run(1, "crowd mesh.pwk plan.json --trace trace.csv").errors, "does not fit in memory");
    assert_file_holds("trace.csv", "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_report_and_the_trace_tell_what_each_agent_did),
        scratch_test(a_trace_has_every_agent_at_every_step_in_order),
        scratch_test(threads_do_not_change_the_trace),
        scratch_test(places_are_in_the_levels_coordinates_and_speeds_in_world_units),
        scratch_test(tracks_are_drawn),
        scratch_test(agents_walk_on_the_mesh_of_their_profile),
        scratch_test(a_bad_scenario_names_the_key_and_leaves_no_file),
        scratch_test(a_trace_too_long_for_memory_is_refused_before_the_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
