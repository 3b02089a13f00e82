/* A square with pillars, and a quarter of an agent on each square metre. It is the same on every run. */
#ifndef POLYWALK_BENCH_PLAZA_H
#define POLYWALK_BENCH_PLAZA_H

#include "tools/bench/pairs.h"

#include <polywalk/bake.h>

typedef struct bench_plaza {
    pwk_level level;
    uint32_t agent_count;
    point_pair *trips; /* One for each agent. All three are stb_ds arrays. */
    pwk_vec3 *vertices;
    uint32_t *indices;
} bench_plaza;

/* Each goal lies within about `reach` of its start along both axes. */
bench_plaza make_plaza(uint32_t agent_count, float reach);
void free_plaza(bench_plaza *plaza);

#endif
