/* Finds what removed one spot. If that was erosion, it looks round for the obstacles that caused it. */
#include "bake/src/explain/spot.h"

#include "bake/src/explain/blockers.h"
#include "bake/src/explain/measure.h"

typedef struct obstacle {
    pwk_blocker blocker;
    uint32_t behind;
    int32_t distance_squared; /* Cells, as erosion counts them. */
    pwk_point edge;           /* Where the floor ends, in cells. */
} obstacle;

typedef struct neighbourhood {
    pwk_unfiltered_field *field;
    pwk_grid_cell centre;
    pwk_table seen;
    pwk_indices waiting;
    obstacle wall, other; /* The nearest wall or drop, and the nearest other blocker. */
} neighbourhood;

static int32_t distance_squared_to(const neighbourhood *self, pwk_grid_cell cell)
{
    const pwk_grid_cell way = {cell.x - self->centre.x, cell.z - self->centre.z};
    return way.x * way.x + way.z * way.z;
}

static double clearance_squared(const pwk_bake_params *params)
{
    return (params->radius + 1) * (params->radius + 1);
}

static pwk_status visit(neighbourhood *self, uint32_t span)
{
    pwk_arena *arena = self->field->inquiry->arena;
    if (pwk_table_find(&self->seen, span) != PWK_NONE ||
        distance_squared_to(self, pwk_unfiltered_at(self->field, span)->cell) >=
            clearance_squared(self->field->params)) {
        return PWK_OK;
    }
    PWK_TRY(pwk_table_put(arena, &self->seen, span, 0));
    return PWK_PUSH(arena, self->waiting, span);
}

/* The last cell before a drop is an obstacle itself. */
static pwk_status look_beside(neighbourhood *self, uint32_t span, uint32_t direction)
{
    const pwk_unfiltered_span *own = pwk_unfiltered_at(self->field, span);
    const pwk_grid_cell beside = pwk_cell_beside(own->cell, direction);
    obstacle found = {.distance_squared =
                          distance_squared_to(self, own->fate == PWK_FATE_LEDGE ? own->cell : beside),
                      .edge = {(own->cell.x + beside.x + 1) / 2.0, (own->cell.z + beside.z + 1) / 2.0}};
    PWK_TRY(pwk_blocker_beside(self->field, span, direction, &found.blocker, &found.behind));
    if (found.blocker.cause == PWK_CAUSE_NONE &&
        pwk_passed_filters(pwk_unfiltered_at(self->field, found.behind))) {
        return visit(self, found.behind);
    }
    const bool is_wall = found.blocker.cause == PWK_CAUSE_WALL || found.blocker.cause == PWK_CAUSE_NONE;
    obstacle *nearest = is_wall ? &self->wall : &self->other;
    *nearest = found.distance_squared < nearest->distance_squared ? found : *nearest;
    return PWK_OK;
}

static pwk_finding too_near(const pwk_unfiltered_field *field, pwk_vec3 spot, double to_edge)
{
    const double reach = to_edge + 1.5 * (double)field->params->settings.cell_size;
    const pwk_free_space room = pwk_measure_free_space(field->inquiry->context, spot, reach);
    /* A floor that ends at a wall is no drop. */
    const bool is_drop = room.to_drop + reach / 8 < room.to_wall;
    const double nearest = is_drop ? room.to_drop : room.to_wall;
    return (pwk_finding){.cause = PWK_CAUSE_RADIUS,
                         .at = spot,
                         .measured = nearest <= reach ? nearest : to_edge,
                         .tightness = is_drop ? PWK_NEAR_DROP : PWK_NEAR_WALL};
}

/* A walkable span is looked round too, as the outlines of polygons cut corners near any obstacle. */
static pwk_status examine_eroded(pwk_unfiltered_field *field, uint32_t span, pwk_vec3 spot,
                                 pwk_finding *finding)
{
    const obstacle none = {.distance_squared = INT32_MAX};
    neighbourhood self = {field, pwk_unfiltered_at(field, span)->cell, .wall = none, .other = none};
    PWK_TRY(visit(&self, span));
    for (uint32_t next = 0; next < self.waiting.count; next++) {
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            PWK_TRY(look_beside(&self, self.waiting.items[next], direction));
        }
    }
    const double size = (double)field->params->settings.cell_size;
    if (self.other.distance_squared < INT32_MAX &&
        self.wall.distance_squared >= clearance_squared(field->params)) {
        *finding =
            pwk_describe_blocker(field, self.other.blocker, pwk_unfiltered_at(field, self.other.behind));
        finding->is_beside = true;
    } else if (self.wall.distance_squared < INT32_MAX &&
               pwk_unfiltered_at(field, span)->fate != PWK_FATE_WALKABLE) {
        const pwk_point edge = {self.wall.edge.x * size, self.wall.edge.z * size};
        *finding = too_near(field, spot, pwk_distance(pwk_plan_of(spot), edge));
    } else {
        *finding = (pwk_finding){.cause = PWK_CAUSE_RADIUS, .at = spot, .tightness = PWK_OUTSIDE_OUTLINE};
    }
    return PWK_OK;
}

/* The span is the first at or above the spot. */
static pwk_status examine_span(pwk_unfiltered_field *field, uint32_t index, int32_t height, pwk_vec3 spot,
                               pwk_finding *finding)
{
    const pwk_bake_params *params = field->params;
    const pwk_unfiltered_span *span = pwk_unfiltered_at(field, index);
    const int32_t step = span->low - height;
    if (step > params->climb) {
        *finding = step < params->headroom ? (pwk_finding){.cause = PWK_CAUSE_CLIMB,
                                                           .at = spot,
                                                           .measured = step * params->height_unit,
                                                           .is_beside = true}
                                           : too_near(field, spot, 0);
    } else if (span->fate == PWK_FATE_NO_HEADROOM) {
        *finding = (pwk_finding){.cause = PWK_CAUSE_HEADROOM,
                                 .at = spot,
                                 .measured = (span->ceiling - span->top) * params->height_unit};
    } else if (span->fate == PWK_FATE_FORBIDDEN) {
        *finding = (pwk_finding){.cause = PWK_CAUSE_VOLUME, .at = spot};
    } else if (span->fate == PWK_FATE_NOT_GROUND) {
        *finding = pwk_describe_blocker(field, (pwk_blocker){.cause = PWK_CAUSE_SLOPE}, span);
        finding->is_beside = true;
    } else {
        return examine_eroded(field, index, spot, finding);
    }
    return PWK_OK;
}

pwk_status pwk_examine_spot(pwk_unfiltered_field *field, pwk_vec3 spot, pwk_finding *finding)
{
    const int32_t height = pwk_round((double)spot.y / field->params->height_unit);
    pwk_span_range range;
    PWK_TRY(pwk_unfiltered_column(field, pwk_cell_under(field->params, spot), &range));
    for (uint32_t index = range.first; index < range.end; index++) {
        /* Snapping the vertices to the grid moves a slope up or down by more than a rounding. */
        if (pwk_unfiltered_at(field, index)->top >= height - field->params->headroom / 64) {
            return examine_span(field, index, height, spot, finding);
        }
    }
    *finding = too_near(field, spot, 0);
    return PWK_OK;
}
