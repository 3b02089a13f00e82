/* The voxels of one place, packed. docs/file-format.md describes the bytes.
 *
 * The spans of each column are united and sorted, which makes them the same for any order of triangles. The
 * lowest of all columns form one sheet, the second lowest the next, and so on.
 *
 * Carvers need only what the stages up to erosion make of the voxels, so that comes first: a layer of floors,
 * the few ceilings that keep floors apart, and a bit for each floor that was removed. Pieces need all. Most
 * floors are spans of ground as well, so only the other ground follows, and then the solids. */
#ifndef POLYWALK_BAKE_EDIT_SHEETS_H
#define POLYWALK_BAKE_EDIT_SHEETS_H

#include "bake/src/edit/faces.h"
#include "bake/src/edit/tokens.h"
#include "bake/src/surface.h"

/* Added to the area in the label of a floor that is no span of ground, as it lies on a step. */
#define PWK_RAISED PWK_AREA_COUNT

/* What has to be known of packed voxels before they are unpacked. */
typedef struct pwk_sheets_summary {
    pwk_extent ground; /* With the floors; pwk_no_extent() if there is none. */
    uint32_t ground_sheet_count;
    uint32_t floor_count, floor_stroke_count;
    size_t other_ground_offset;
} pwk_sheets_summary;

/* Cells along the square of a place. */
static inline int32_t pwk_square_side(const pwk_rules *rules)
{
    return rules->tile_size + 2 * rules->margin;
}

/* The window must lie within the place's square, but for its outermost ring. Without spans, the size is zero.
 */
pwk_status pwk_pack_sheets(const pwk_voxels *voxels, pwk_arena *arena, pwk_blob *packed);

/* Reads every token, and returns what is wrong, or NULL. `tops` is room for each column of the square. */
const char *pwk_survey_sheets(const pwk_rules *rules, pwk_tile_place place, pwk_blob packed, int32_t *tops,
                              pwk_sheets_summary *summary);

/* Adds the spans of sound bytes to voxels, as far as their window goes. */
pwk_status pwk_unpack_voxels(pwk_blob packed, const pwk_sheets_summary *summary, pwk_arena *arena,
                             pwk_voxels *voxels);

/* Gives the floors that pwk_erode leaves, without the areas of volumes, for the only tile of a plan, which
 * must hold all the ground. */
pwk_status pwk_unpack_surface(pwk_blob packed, const pwk_sheets_summary *summary, const pwk_plan *plan,
                              pwk_arena *arena, pwk_surface **surface);

#endif
