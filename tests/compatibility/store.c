/* Writes a file of each kind into the current folder, from the yard.obj and yard.json there. A release that
 * raises a format's version runs it once, in a new folder; the files of earlier ones are never written again.
 */
#include "tests/support/testing.h"

#include <polywalk/config.h>
#include <polywalk/crowd.h>
#include <polywalk/file.h>
#include <polywalk/query.h>

static void store(pwk_baked *baked, const char *name)
{
    assert_ok(pwk_file_write(name, baked->data, baked->size, NULL));
    pwk_baked_free(baked);
}

static void store_bake(const pwk_level *level, pwk_bake_config config, const char *name)
{
    pwk_baked baked;
    assert_ok(pwk_bake(level, &config, &baked, NULL));
    store(&baked, name);
}

static void store_bakes(void **state)
{
    (void)state;
    pwk_config *file;
    pwk_level level;
    assert_ok(pwk_config_read("yard.json", &file, NULL));
    assert_ok(pwk_obj_read("yard.obj", pwk_config_obj_options(file), &level, NULL));
    pwk_bake_config config = *pwk_config_for_level(file, &level);
    store_bake(&level, config, "plain.pwk");

    config.shard = (pwk_shard){0, 2};
    store_bake(&level, config, "shard-0.pwk");
    config.shard.index = 1;
    store_bake(&level, config, "shard-1.pwk");

    config.shard = (pwk_shard){0};
    config.keep_voxels = true;
    store_bake(&level, config, "voxels.pwk");

    config.keep_voxels = false;
    config.profiles = (pwk_profile[]){{"human", config.agent}, {"ogre", {1, 3, 0.6f, 45}}};
    config.profile_count = 2;
    store_bake(&level, config, "profiles.pwk");
    pwk_level_free(&level);
    pwk_config_destroy(file);
}

/* An L, with its inner corner at (4.3, 4.3). */
static void store_import(void **state)
{
    (void)state;
    const pwk_vec3 corners[] = {{0, 1, 0}, {0, 1, 9}, {4.3f, 1, 9}, {4.3f, 1, 4.3f}, {9, 1, 4.3f}, {9, 1, 0}};
    const pwk_import_face face = {{(uint32_t[]){0, 1, 2, 3, 4, 5}, 6}, .area = PWK_AREA_ROAD};
    pwk_baked baked;
    assert_ok(pwk_import(&(pwk_face_set){corners, 6, &face, 1, NULL}, NULL, &baked, NULL));
    store(&baked, "imported.pwk");
}

/* Agent n goes from (2, 2 + 2n) to (18, 2 + 2n). The last has only just been told to. */
static void fill_crowd(pwk_crowd *crowd)
{
    const pwk_vec3 crate[] = {{14, 0, 9}, {14, 0, 10}, {15, 0, 10}, {15, 0, 9}};
    assert_ok(pwk_crowd_add_obstacle(crowd, &(pwk_obstacle){crate, 4, 0, 1}, &(pwk_obstacle_id){0}, NULL));
    for (int i = 0; i < 4; i++) {
        for (int step = 0; step < 20; step++) {
            assert_ok(pwk_crowd_step(crowd, 0.05f, NULL));
        }
        pwk_agent_id agent;
        pwk_agent_config config = pwk_agent_config_default();
        config.priority = (uint32_t)i;
        assert_ok(pwk_crowd_add_agent(crowd, (pwk_vec3){2, 0, 2 + 2 * (float)i}, &config, &agent, NULL));
        assert_ok(pwk_crowd_set_goal(crowd, agent, (pwk_vec3){18, 0, 2 + 2 * (float)i}));
    }
}

static void store_snapshot(void **state)
{
    (void)state;
    pwk_file_bytes bytes;
    pwk_mesh *mesh;
    pwk_query *query;
    pwk_crowd *crowd;
    assert_ok(pwk_file_read("plain.pwk", &bytes, NULL));
    assert_ok(pwk_mesh_load(bytes.data, bytes.size, NULL, &mesh, NULL));
    assert_ok(pwk_query_create(mesh, NULL, &query, NULL));
    const pwk_planner planner = pwk_query_planner(query);
    pwk_crowd_config config = pwk_crowd_config_default();
    config.planners = &planner;
    config.planner_count = 1;
    assert_ok(pwk_crowd_create(&config, &crowd, NULL));
    fill_crowd(crowd);

    char snapshot[16384];
    size_t size;
    assert_ok(pwk_crowd_save(crowd, snapshot, sizeof snapshot, &size));
    assert_ok(pwk_file_write("crowd.snapshot", snapshot, size, NULL));
    pwk_crowd_destroy(crowd);
    pwk_query_destroy(query);
    pwk_mesh_destroy(mesh);
    pwk_file_bytes_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest steps[] = {
        cmocka_unit_test(store_bakes),
        cmocka_unit_test(store_import),
        cmocka_unit_test(store_snapshot),
    };
    return cmocka_run_group_tests(steps, NULL, NULL);
}
