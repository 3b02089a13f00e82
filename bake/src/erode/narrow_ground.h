/* The tops of walls, furniture and leaves have much rim and no room. They are removed before it is measured.
 */
#ifndef POLYWALK_BAKE_ERODE_NARROW_GROUND_H
#define POLYWALK_BAKE_ERODE_NARROW_GROUND_H

#include "bake/src/filter/compact_heightfield.h"

/* Set the first two fields, and zero the rest. */
typedef struct pwk_narrow_search {
    pwk_surface *surface;
    pwk_arena *arena;
    pwk_indices spans;
    PWK_ARRAY(pwk_area) areas; /* Those that the spans had. */
} pwk_narrow_search;

/* Whether the next cell has no ground within climbing reach of a span. */
static inline bool pwk_is_ledge(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const int32_t climb = surface->window.context->params.climb;
    const uint32_t column = pwk_column_beside(&surface->window, surface->columns[span], direction);
    return pwk_ground_below(surface, column, surface->tops[span] + climb) < surface->lows[span] - climb;
}

/* Removes a span with all the walkable ground that it is connected to, if the agent fits nowhere on that. */
pwk_status pwk_remove_if_narrow(pwk_narrow_search *search, uint32_t span);

#endif
