#include "tools/bench/bench.h"

#include "common/src/fail.h"

pwk_status run_rebuild_suite(const bench_job *job, pwk_error *error)
{
    (void)job;
    (void)error;
    return PWK_OK;
}
