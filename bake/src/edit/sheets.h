/* The voxels of one place, packed. docs/file-format.md describes the bytes.
 *
 * The spans of each column are united and sorted, which makes them the same for any order of triangles. The
 * lowest of all columns form one sheet, the second lowest the next, and so on. A sheet is told row by row,
 * each span as a change from the one before, so that flat and evenly sloping stretches cost next to nothing.
 */
#ifndef POLYWALK_BAKE_EDIT_SHEETS_H
#define POLYWALK_BAKE_EDIT_SHEETS_H

#include "bake/src/edit/faces.h"
#include "common/src/sections.h"

/* In the order in which they are stored. Each is a list of sheets that an empty one ends. */
typedef enum pwk_stored_layer {
    PWK_STORED_GROUND,
    PWK_STORED_NEAR_SOLIDS, /* Those that matter to that ground. */
    PWK_STORED_FAR_SOLIDS,  /* Needed only once a piece brings more ground. */
    PWK_STORED_LAYER_COUNT
} pwk_stored_layer;

/* A token is a number: its kind, plus this count times its value. */
typedef enum pwk_token_kind {
    PWK_TOKEN_GAP,   /* So many columns have no span; 0 ends the sheet. */
    PWK_TOKEN_SAME,  /* One more column than that goes on with the same rise, within the row. */
    PWK_TOKEN_NUDGE, /* One column, whose rise and thickness change a little. */
    PWK_TOKEN_JUMP,  /* One column: twice its rise, plus 1 for a new area; then thickness and that area. */
    PWK_TOKEN_KIND_COUNT
} pwk_token_kind;

enum {
    PWK_LARGEST_NUDGE = 2,
    PWK_NUDGE_COUNT = 2 * PWK_LARGEST_NUDGE + 1
};

/* The span last told; all zero at the start of a sheet. */
typedef struct pwk_pen {
    int64_t low, rise, thickness;
    int32_t area;
} pwk_pen;

/* What has to be known of packed voxels before they are unpacked. */
typedef struct pwk_sheets_summary {
    pwk_extent ground; /* Exact; pwk_no_extent() if there is none. */
    uint32_t ground_sheet_count;
} pwk_sheets_summary;

/* Packs the columns within the place's square. Without any spans, the size is zero. */
pwk_status pwk_pack_sheets(const pwk_voxels *voxels, pwk_arena *arena, pwk_blob *packed);

/* Reads every token, and returns what is wrong, or NULL. */
const char *pwk_survey_sheets(pwk_blob packed, pwk_rectangle square, pwk_sheets_summary *summary);

/* Adds the layers up to `last` of sound bytes to voxels, as far as their window goes. */
pwk_status pwk_unpack_sheets(pwk_blob packed, pwk_stored_layer last, pwk_arena *arena, pwk_voxels *voxels);

/* A window's square, in cells from its tile's corner. */
static inline pwk_rectangle pwk_window_square(const pwk_window *window)
{
    return pwk_place_square(&window->plan->rules, (pwk_tile_place){0, 0});
}

#endif
