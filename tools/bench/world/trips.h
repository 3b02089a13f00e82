#ifndef POLYWALK_BENCH_TRIPS_H
#define POLYWALK_BENCH_TRIPS_H

#include "tools/bench/bench.h"

/* Prints a table of paths from one edge of a baked world to the other, by each kind of search. */
pwk_status time_trips(const bench_job *job, const pwk_baked *baked, pwk_error *error);

#endif
