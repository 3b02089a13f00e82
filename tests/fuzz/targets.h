/* What is fuzzed. "tools/run fuzz" gives the targets to libFuzzer, and the test suite replays a few inputs.
 */
#ifndef POLYWALK_TESTS_FUZZ_TARGETS_H
#define POLYWALK_TESTS_FUZZ_TARGETS_H

#include <polywalk/query.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void seed_taker(void *user, const void *data, size_t size);

typedef struct fuzz_target {
    const char *name;
    /* Returns whether the input was accepted, and aborts if a promise is broken. The bytes are aligned like
     * malloc's, and may be changed. */
    bool (*run)(uint8_t *data, size_t size);
    /* Gives inputs that it accepts. */
    void (*list_seeds)(seed_taker *take, void *user);
} fuzz_target;

extern const fuzz_target obj_target, config_target, scenario_target, map_target, mesh_target, snapshot_target,
    soup_target, gset_target, detour_target;

/* Ends in NULL. */
extern const fuzz_target *const fuzz_targets[];

/* Runs a target on a copy of just that size. */
bool run_on_copy(const fuzz_target *target, const void *data, size_t size);

#define REQUIRE(condition)                                                                                   \
    ((condition) ? (void)0                                                                                   \
                 : ((void)fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition), abort()))

/* A refusal must be one that bad input can cause, and must say why. Returns whether there was none. */
bool is_accepted(pwk_status status, const pwk_error *error);

/* Asks a mesh all kinds of questions. If it is `trusted`, the answers must also agree with each other. */
void question_mesh(const pwk_mesh *mesh, bool is_trusted);

/* Two tiles with a ramp, water, a link, a seed and their voxels. */
const void *sample_mesh(size_t *size);

#endif
