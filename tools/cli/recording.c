#include "tools/cli/recording.h"

#include "common/src/fail.h"
#include "tools/io/src/containers.h"

#include <polywalk/file.h>

#include <math.h>

/* Of the agent's radius. Finer tracks would look the same, in far larger files. */
#define TRACK_SPACING 0.5f

#define SHORTEST_ROW "0,0,0,0,0,idle\n"

static pwk_status refuse_long_trace(pwk_error *error)
{
    return PWK_FAIL(error, PWK_ERROR_MEMORY,
                    "the trace, with a row for each agent at each step, does not fit in memory; shorten the "
                    "duration, or leave out --trace");
}

pwk_status begin_recording(crowd_recording *recording, const crowd_scenario *scenario, pwk_error *error)
{
    const uint64_t rows =
        recording->trace_path ? (scenario->step_count + 1ull) * arrlenu(scenario->agents) : 0;
    const uint64_t size = rows * (sizeof SHORTEST_ROW - 1);
    const bool fits =
        size == 0 || (size == (size_t)size && array_reserve(recording->trace.bytes, (size_t)size));
    return fits ? PWK_OK : refuse_long_trace(error);
}

static void trace_step(pwk_output *trace, const crowd_simulation *simulation, uint32_t step)
{
    if (step == 0) {
        pwk_output_add(trace, "step,agent,x,y,z,state\n");
    }
    for (size_t index = 0; index < arrlenu(simulation->agents); index++) {
        const pwk_agent_info agent = simulated_agent(simulation, index);
        pwk_output_add_count(trace, step);
        pwk_output_add(trace, ",");
        pwk_output_add_count(trace, index);
        pwk_output_add(trace, ",");
        pwk_output_add_point(trace, simulation->frame, agent.position, ",");
        pwk_output_add(trace, ",");
        pwk_output_add(trace, agent_state_names[agent.state]);
        pwk_output_add(trace, "\n");
    }
}

/* The last point moves with the agent, until it is far enough from the one before to be left behind. */
static void extend_track(pwk_vec3 **track, const pwk_agent_info *agent)
{
    const size_t count = arrlenu(*track);
    const pwk_vec3 *tip = count >= 2 ? &(*track)[count - 2] : NULL;
    if (tip && hypotf(tip[1].x - tip[0].x, tip[1].z - tip[0].z) < TRACK_SPACING * agent->config.radius) {
        (*track)[count - 1] = agent->position;
    } else {
        arrput(*track, agent->position);
    }
}

static void extend_tracks(crowd_recording *recording, const crowd_simulation *simulation)
{
    for (size_t index = 0; index < arrlenu(simulation->agents); index++) {
        if (index >= arrlenu(recording->tracks)) {
            arrput(recording->tracks, NULL);
        }
        const pwk_agent_info agent = simulated_agent(simulation, index);
        extend_track(&recording->tracks[index], &agent);
    }
}

void record_obstacles(crowd_recording *recording, const crowd_simulation *simulation,
                      const crowd_scenario *scenario)
{
    for (size_t index = 0; recording->picture_path && index < arrlenu(scenario->obstacles); index++) {
        const point_range corners = scenario->obstacles[index].outline;
        pwk_vec3 *outline = NULL;
        for (uint32_t corner = 0; corner < corners.count; corner++) {
            arrput(outline, simulation->points[corners.first + corner]);
        }
        arrput(outline, simulation->points[corners.first]);
        arrput(recording->outlines, outline);
    }
}

pwk_status record_step(crowd_recording *recording, const crowd_simulation *simulation, uint32_t step,
                       pwk_error *error)
{
    if (recording->trace_path) {
        trace_step(&recording->trace, simulation, step);
    }
    if (recording->picture_path) {
        extend_tracks(recording, simulation);
    }
    return recording->trace.out_of_memory ? refuse_long_trace(error) : PWK_OK;
}

static void list_lines(pwk_vec3 *const *lines, pwk_track **tracks)
{
    for (size_t index = 0; index < arrlenu(lines); index++) {
        const pwk_track track = {lines[index], (uint32_t)arrlenu(lines[index])};
        arrput(*tracks, track);
    }
}

static pwk_status save_picture(const crowd_recording *recording, const pwk_mesh *mesh,
                               pwk_export_options picture, pwk_error *error)
{
    pwk_track *tracks = NULL;
    list_lines(recording->tracks, &tracks);
    list_lines(recording->outlines, &tracks);
    picture.tracks = tracks;
    picture.track_count = (uint32_t)arrlenu(tracks);
    const pwk_status status = pwk_export_mesh(mesh, recording->picture_path, &picture, error);
    arrfree(tracks);
    return status;
}

pwk_status save_recording(const crowd_recording *recording, const pwk_mesh *mesh, pwk_export_options picture,
                          pwk_error *error)
{
    if (recording->trace_path) {
        const char *bytes = recording->trace.bytes;
        PWK_TRY(pwk_file_write(recording->trace_path, bytes, arrlenu(bytes), error));
    }
    return recording->picture_path ? save_picture(recording, mesh, picture, error) : PWK_OK;
}

static void free_lines(pwk_vec3 **lines)
{
    for (size_t index = 0; index < arrlenu(lines); index++) {
        arrfree(lines[index]);
    }
    arrfree(lines);
}

void free_recording(crowd_recording *recording)
{
    free_lines(recording->tracks);
    free_lines(recording->outlines);
    pwk_output_free(&recording->trace);
}
