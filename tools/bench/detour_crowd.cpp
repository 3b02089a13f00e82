/* DetourCrowd on the plaza, through its public headers, with its default avoidance settings. */
#include "tools/bench/crowds.h"
#include "tools/bench/measure.h"
#include "tools/bench/recast.h"

#include "common/src/fail.h"

#include <polywalk/crowd.h>

#include <DetourCrowd.h>

namespace
{

dtCrowdAgentParams like_polywalks_agent()
{
    const pwk_agent_config ours = pwk_agent_config_default();
    dtCrowdAgentParams agent{};
    agent.radius = ours.radius;
    agent.height = ours.height;
    agent.maxSpeed = ours.max_speed;
    agent.maxAcceleration = ours.max_acceleration;
    /* The multiples that its header suggests. */
    agent.collisionQueryRange = 8 * ours.radius;
    agent.pathOptimizationRange = 30 * ours.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

bool send_agent(dtCrowd &crowd, const dtCrowdAgentParams &agent, const point_pair &trip)
{
    const int index = crowd.addAgent(&trip.start.x, &agent);
    dtPolyRef polygon = 0;
    pwk_vec3 goal{};
    crowd.getNavMeshQuery()->findNearestPoly(&trip.goal.x, crowd.getQueryExtents(), crowd.getFilter(0),
                                             &polygon, &goal.x);
    return index >= 0 && polygon != 0 && crowd.requestMoveTarget(index, polygon, &goal.x);
}

} // namespace

pwk_status time_detour_crowd(const bench_plaza *plaza, const pwk_bake_config *config, double *milliseconds,
                             pwk_error *error)
{
    dtNavMesh mesh;
    bake_result baked{};
    PWK_TRY(bake_detour_mesh(plaza->level, *config, mesh, baked, error));

    const dtCrowdAgentParams agent = like_polywalks_agent();
    stopwatch watch = stopwatch_start();
    dtCrowd crowd;
    if (!crowd.init(static_cast<int>(plaza->agent_count), agent.radius, &mesh)) {
        return PWK_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < plaza->agent_count; index++) {
        if (!send_agent(crowd, agent, plaza->trips[index])) {
            return PWK_FAIL(error, PWK_OFF_MESH, "DetourCrowd refuses agent %u of the plaza", index);
        }
    }
    for (int step = 0; step < TIMED_STEPS; step++) {
        crowd.update(1.0f / STEPS_PER_SECOND, nullptr);
    }
    *milliseconds = stopwatch_lap(&watch);
    return PWK_OK;
}
