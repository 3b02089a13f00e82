/* import, and links from a config. */
#define _XOPEN_SOURCE 700
#include "tests/tools/cli/program.h"

/* With Z up, far from zero: an L of one face, and a square of water on part of its edge. */
static void write_corner_room(void)
{
    write_text("room.obj",
               "v 500000 0 7\nv 500010 0 7\nv 500010 4 7\nv 500004 4 7\nv 500004 10 7\nv 500000 10 7\n"
               "f 1 2 3 4 5 6\n"
               "usemtl Water\n"
               "v 500001 10 7\nv 500003 10 7\nv 500003 12 7\nv 500001 12 7\n"
               "f -1 -2 -3 -4\n");
}

static void paths_cross_imported_faces(void **state)
{
    (void)state;
    write_corner_room();
    const cJSON *report = run_json("import room.obj -o room.pwk --up z --agent-height 0.25 --json");
    assert_true(number_of(report, "faces") == 2 && number_of(report, "islands") == 1);
    const cJSON *info = run_json("info room.pwk --json");
    assert_near(number_of(info, "plan_area"), 68, 1e-3);
    assert_near(number_of(member(info, "polygons_by_area"), "water"), 1, 0);
    assert_near(number_of(member(info, "settings"), "agent_height"), 0.25, 0);
    assert_json_point(member(member(info, "bounds"), "max"), 500010, 12, 7, 1e-4);

    const cJSON *path = run_json("path room.pwk --from 500008,1,7 --to 500002,11,7 --json");
    assert_string_equal(text_of(path, "status"), "complete");
    assert_near(number_of(path, "length"), 5 + sqrt(4 + 49), 1e-3);
}

static void faults_name_faces_and_lines(void **state)
{
    (void)state;
    write_text("bad.obj", "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\r\nf 1 2 \\\n3\n\n# Again\nf 1 2 4\n");
    assert_contains(run(1, "import bad.obj -o bad.pwk").errors,
                    "bad.obj: face 1 (line 5) and face 2 (line 9) overlap");
    write_text("bad.obj", "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nf 1 3 2 4\n");
    assert_contains(run(1, "import bad.obj -o bad.pwk").errors, "face 1 (line 5) crosses itself");
    write_text("bad.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nf 1 2 3\n");
    assert_contains(run(1, "import bad.obj -o bad.pwk").errors, "check the up axis");
    write_text("bad.obj", "");
    assert_contains(run(1, "import bad.obj -o bad.pwk").errors, "no walkable faces");
    assert_int_not_equal(access("bad.pwk", F_OK), 0);
}

static void each_command_takes_only_its_own_settings(void **state)
{
    (void)state;
    write_two_floors();
    assert_contains(run(2, "import level.obj -o mesh.pwk --max-slope 1").errors, "import has no flag");
    assert_contains(run(2, "import set.bin -o mesh.pwk --agent-radius 1").errors, "a tile set has its own");
    run(0, "import level.obj -o mesh.pwk --agent-radius 0.75");
    assert_contains(run(2, "path mesh.pwk --from 1,0,1 --to 2,0,2 --agent-radius 0.5").errors, "0.75");
    assert_contains(run(2, "bake level.obj -o mesh.pwk --weld-height 1").errors, "bake has no flag");
    assert_null(strstr(run(0, "import --help").output, "--cell-height"));
    assert_contains(run(1, "import level.obj -o mesh.pwk --weld-distance 100").errors,
                    "weld distance of 100");
    write_text("seeds.json", "{\"seeds\": [[1, 1, 1]]}");
    assert_contains(run(0, "import level.obj -o mesh.pwk --config seeds.json").errors, "seeds are for bakes");
}

static void links_of_a_config_join_islands(void **state)
{
    (void)state;
    write_two_floors();
    write_text("links.json", "{\"origin\": [5, 5, 5], \"links\": [{\"start\": [18, 1, 3], \"end\": [32, 1, "
                             "3], \"two_way\": false}]}");
    static const char *const commands[] = {"bake level.obj -o mesh.pwk --config links.json --json",
                                           "import level.obj -o mesh.pwk --config links.json --json"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_near(number_of(run_json(commands[i]), "links"), 1, 0);
        assert_near(number_of(run_json("info mesh.pwk --json"), "links"), 1, 0);
        assert_near(number_of(run_json("path mesh.pwk --from 2,1,3 --to 34,1,3 --json"), "length"), 32, 1e-3);
        assert_string_equal(text_of(run_json("path mesh.pwk --from 34,1,3 --to 2,1,3 --json"), "status"),
                            "partial");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(paths_cross_imported_faces),
        scratch_test(faults_name_faces_and_lines),
        scratch_test(each_command_takes_only_its_own_settings),
        scratch_test(links_of_a_config_join_islands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
