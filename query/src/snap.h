/* Finding the nearest point of some part of the mesh. */
#ifndef POLYWALK_QUERY_SNAP_H
#define POLYWALK_QUERY_SNAP_H

#include "query/src/access.h"

typedef struct pwk_snap_rules {
    double sideways, up, down; /* The reach in world units, which may be infinite. */
    const pwk_access *access;  /* This and the next may be NULL. */
    bool (*accepts)(const void *context, uint32_t polygon);
    const void *context;
    bool takes_hidden;
} pwk_snap_rules;

/* Its polygon is PWK_NONE if nothing is in reach. */
pwk_spot pwk_snap(const pwk_mesh *mesh, pwk_vec3 point, const pwk_snap_rules *rules);

static inline pwk_snap_rules pwk_snap_rules_from(const pwk_query_options *options, const pwk_access *access)
{
    return (pwk_snap_rules){.sideways = (double)options->snap_sideways,
                            .up = (double)options->snap_vertical,
                            .down = (double)options->snap_vertical,
                            .access = access};
}

#endif
