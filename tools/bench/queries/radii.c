#include "tools/bench/queries/radii.h"

#include "common/src/base/fail.h"
#include "tools/bench/measure.h"

#include <polywalk/query.h>

static const float RADIUS_FACTORS[RADIUS_COUNT] = {1, 1.25f, 1.5f, 2};

pwk_status time_radii(const pwk_mesh *mesh, const point_pair *pairs, size_t count, uint32_t rounds,
                      radius_times *times, pwk_error *error)
{
    pwk_filter filter = pwk_filter_default();
    pwk_query_options options = pwk_query_options_default();
    options.filter = &filter;
    for (uint32_t turn = 0; turn < rounds * RADIUS_COUNT; turn++) {
        const uint32_t radius = turn % RADIUS_COUNT;
        pwk_query *query;
        pwk_path path;
        PWK_TRY(pwk_query_create(mesh, NULL, &query, error));
        filter.agent_radius = RADIUS_FACTORS[radius] * pwk_mesh_get_info(mesh)->settings.agent.radius;
        times->partial_counts[radius] = 0;
        stopwatch watch = stopwatch_start();
        for (const point_pair *pair = pairs; pair < pairs + count; pair++) {
            times->partial_counts[radius] +=
                pwk_find_path(query, pair->start, pair->goal, &options, &path) != PWK_OK;
        }
        keep_best(&times->milliseconds[radius], stopwatch_lap(&watch));
        pwk_query_destroy(query);
    }
    return PWK_OK;
}
