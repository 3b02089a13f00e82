#include "bake/src/erode/narrow_ground.h"

/* Whether the row or column through a span may be wider than the agent. Before a wall, the ground may go on
 * through another cell. */
static bool may_be_wide(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const int32_t diameter = (int32_t)(2 * surface->window.context->params.radius);
    const uint32_t directions[2] = {direction, pwk_opposite_direction(direction)};
    uint32_t ends[2] = {span, span};
    int32_t width = 1;
    for (uint32_t i = 0; i < 2; i++) {
        for (uint32_t next;
             width <= diameter && (next = pwk_span_neighbour(surface, ends[i], directions[i]));) {
            ends[i] = next;
            width++;
        }
    }
    for (int32_t i = 0; i < 2 && width <= diameter && width + 2 - i > diameter; i++) {
        width += !pwk_is_ledge(surface, ends[i], directions[i]);
    }
    return width > diameter;
}

static pwk_status take(pwk_narrow_search *self, uint32_t span)
{
    if (pwk_is_walkable(self->surface, span)) {
        PWK_TRY(PWK_PUSH(self->arena, self->spans, span));
        PWK_TRY(PWK_PUSH(self->arena, self->areas, self->surface->areas[span]));
        self->surface->areas[span] = PWK_REMOVED;
    }
    return PWK_OK;
}

static void put_back(pwk_narrow_search *self)
{
    for (uint32_t i = 0; i < self->spans.count; i++) {
        self->surface->areas[self->spans.items[i]] = self->areas.items[i];
    }
}

/* A flood, which on ground with room ends within a few spans. */
pwk_status pwk_remove_if_narrow(pwk_narrow_search *search, uint32_t span)
{
    const pwk_surface *surface = search->surface;
    search->spans.count = search->areas.count = 0;
    PWK_TRY(take(search, span));
    for (uint32_t i = 0; i < search->spans.count; i++) {
        const uint32_t next = search->spans.items[i];
        if (may_be_wide(surface, next, PWK_WEST) && may_be_wide(surface, next, PWK_NORTH)) {
            put_back(search);
            break;
        }
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            PWK_TRY(take(search, pwk_span_neighbour(surface, next, direction)));
        }
    }
    return PWK_OK;
}
