#ifndef POLYWALK_BENCH_SWAPS_H
#define POLYWALK_BENCH_SWAPS_H

#include "tools/bench/bench.h"

/* Prints what it takes to stream a tile out of each world and in again. The list ends in NULL. */
pwk_status time_swaps(const bench_job *job, const pwk_baked *const *worlds, pwk_error *error);

#endif
