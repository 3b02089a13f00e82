/* What is kept of a simulation as it runs: a trace for programs, and tracks for a picture. */
#ifndef POLYWALK_CLI_RECORDING_H
#define POLYWALK_CLI_RECORDING_H

#include "tools/cli/simulation.h"
#include "tools/io/src/export/output.h"

#include <polywalk/export.h>

/* Starts as all zeros, but for the paths. */
typedef struct crowd_recording {
    const char *trace_path, *picture_path; /* NULL for a file that is not wanted. */
    pwk_output trace;
    pwk_vec3 **tracks;   /* A growing array for each agent, in a growing array. */
    pwk_vec3 **outlines; /* Likewise for each obstacle, closed. */
} crowd_recording;

/* Takes the least room that the trace can need, so that one far too long fails before the simulation. */
pwk_status begin_recording(crowd_recording *recording, const crowd_scenario *scenario, pwk_error *error);

/* Keeps their outlines for the picture, where they start. */
void record_obstacles(crowd_recording *recording, const crowd_simulation *simulation,
                      const crowd_scenario *scenario);

/* Call for each step in turn, from step 0. */
pwk_status record_step(crowd_recording *recording, const crowd_simulation *simulation, uint32_t step,
                       pwk_error *error);

pwk_status save_recording(const crowd_recording *recording, const pwk_mesh *mesh, pwk_export_options picture,
                          pwk_error *error);
void free_recording(crowd_recording *recording);

#endif
