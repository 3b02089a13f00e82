/* A family is the profiles that measure heights in the same unit, and so can share a plan and voxels. */
#ifndef POLYWALK_BAKE_FAMILY_H
#define POLYWALK_BAKE_FAMILY_H

#include "bake/src/earlier.h"

typedef struct pwk_member {
    uint32_t profile;
    pwk_plan plan; /* The family's, with the profile's own rules. */
    double slope_limit;
    pwk_earlier_mesh earlier;
    pwk_made_tile *tiles; /* For each tile of the plan. */
} pwk_member;

typedef struct pwk_family {
    pwk_plan *
        plan; /* For an agent as wide, tall and able as any member, so it lacks no triangle that one needs. */
    pwk_member *members;
    uint32_t member_count;
    const pwk_member *gentlest; /* NULL unless the slopes differ. */
    pwk_rectangle *volume_reaches;
} pwk_family;

typedef struct pwk_families {
    pwk_family *items;
    uint32_t count;
} pwk_families;

/* Plans a bake whose level and config have been checked. Free the families whether or not this succeeds. */
pwk_status pwk_found_families(const pwk_level *level, const pwk_bake_config *config, pwk_arena *arena,
                              pwk_families *families, pwk_error *error);
void pwk_families_free(pwk_families *families);

/* The memory of one worker. */
typedef struct pwk_workspace {
    pwk_arena *voxels; /* Emptied after each tile. */
    pwk_arena *stages; /* Emptied after each member. */
    pwk_arena *results;
} pwk_workspace;

/* Fills in one tile of every member, from the earlier bake or from the voxels. In family_tile.c. */
pwk_status pwk_bake_family_tile(const pwk_family *family, uint32_t tile, const pwk_workspace *workspace);

#endif
