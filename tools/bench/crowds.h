/* The crowds that are compared. Their agents have the size and speed of Polywalk's default one. */
#ifndef POLYWALK_BENCH_CROWDS_H
#define POLYWALK_BENCH_CROWDS_H

#include "tools/bench/plaza.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    STEPS_PER_SECOND = 30,
    TIMED_STEPS = 5 * STEPS_PER_SECOND
};

typedef struct crowd_run {
    const bench_plaza *plaza;
    const pwk_mesh *mesh; /* NULL for an open plane. */
    uint32_t worker_count;
    bool is_steady; /* The clock starts once every agent has a path, not before the first is added. */
} crowd_run;

pwk_status time_polywalk_crowd(const crowd_run *run, double *milliseconds, pwk_error *error);

/* From before the first agent is added, on a mesh baked by Recast. Exists if WITH_RECAST is defined. */
pwk_status time_detour_crowd(const bench_plaza *plaza, const pwk_bake_config *config, double *milliseconds,
                             pwk_error *error);

#ifdef __cplusplus
}
#endif

#endif
