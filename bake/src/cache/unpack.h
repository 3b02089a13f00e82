/* Unpacks validated bytes straight into a compact heightfield, for carvers. */
#ifndef POLYWALK_BAKE_CACHE_UNPACK_H
#define POLYWALK_BAKE_CACHE_UNPACK_H

#include "bake/src/cache/summary.h"
#include "bake/src/cache/tokens.h"
#include "bake/src/filter/compact_heightfield.h"

/* The window's cells, counted from the corner of the square. */
static inline pwk_rectangle pwk_window_in_square(const pwk_window *window)
{
    const int32_t margin = window->context->params.margin;
    const pwk_rectangle cells = pwk_window_cells(window);
    return (pwk_rectangle){cells.first_x + margin, cells.first_z + margin, cells.last_x + margin,
                           cells.last_z + margin};
}

static inline uint32_t pwk_column_in_square(pwk_rectangle cells, int32_t x, int32_t z)
{
    return (uint32_t)((z - cells.first_z) * (cells.last_x - cells.first_x + 1) + x - cells.first_x);
}

/* Gives the spans that pwk_erode leaves, without the areas of volumes, for the only tile of a context, which
 * must hold all the ground. PWK_ERROR_FORMAT means that the lists do not fit the spans. */
pwk_status pwk_unpack_surface(pwk_blob packed, const pwk_packed_summary *summary, const pwk_plan *context,
                              pwk_arena *arena, pwk_surface **surface);

/* The first part of that, which all versions share: the spans, whole and not connected. */
pwk_status pwk_unpack_spans(pwk_token_reader *from, const pwk_packed_summary *summary,
                            const pwk_plan *context, pwk_arena *arena, pwk_surface **surface);

#endif
