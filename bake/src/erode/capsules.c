/* A capsule is convex, so it covers one chord of each line of the grid. It is flooded from the spans beside
 * its wall, across the edges that those chords touch, and so reaches no other storey. */
#include "bake/src/erode/capsules.h"

/* In `cut_of`, added to the last wall that reached a removed span. */
#define REMOVED_BY 0x80000000u

/* Just off a half, so that no place that is likely in a level is rounded by the last bit of a double. */
#define HALF 0.49931

/* Lattice units from the tile's corner. */
typedef struct chord {
    int32_t first, last;
} chord;

/* A span whose neighbours are still to be reached. */
typedef struct frontier {
    uint32_t span;
    int16_t x, z;        /* From the window's corner. */
    uint32_t directions; /* A bit for each edge that the capsule touches. */
} frontier;

typedef struct eroder {
    pwk_surface *surface;
    pwk_arena *arena;
    pwk_wall_visits *visits;
    pwk_grid_cell corner; /* Of the window, in the world. */
    int32_t subdivision;
    uint32_t wall;
    chord *rows, *columns; /* For each line of the window along x, and along z. */
    PWK_ARRAY(frontier) stack;
} eroder;

/* ---- The chords of one capsule ---- */

/* A wall in cells from the window's corner, with x along the lines and z across them, rising from a to b. */
typedef struct capsule {
    pwk_point a, b;
    double radius;
    pwk_point aside; /* From the wall to its capsule's side, towards +x. */
    double slope;
} capsule;

static inline capsule capsule_of(pwk_point a, pwk_point b, double radius)
{
    capsule made = {a.z <= b.z ? a : b, a.z <= b.z ? b : a, radius, {radius, 0}, 0};
    const pwk_point along = pwk_point_minus(made.b, made.a);
    const double length = sqrt(pwk_dot(along, along));
    if (length > 0) {
        made.aside = (pwk_point){along.z / length * radius, -along.x / length * radius};
        made.slope = along.z > 0 ? along.x / along.z : 0;
    }
    return made;
}

/* Where the line z leaves a capsule towards `sign` times x. */
static inline double side_at(const capsule *shape, double z, double sign)
{
    const double on_wall = z - sign * shape->aside.z;
    if ((on_wall > shape->a.z) & (on_wall < shape->b.z)) {
        return shape->a.x + (on_wall - shape->a.z) * shape->slope + sign * shape->aside.x;
    }
    const pwk_point end = on_wall <= shape->a.z ? shape->a : shape->b;
    const double squared = shape->radius * shape->radius - (z - end.z) * (z - end.z);
    return end.x + sign * sqrt(PWK_MAX(squared, 0.0));
}

/* The lines that only touch the capsule, and the next ones beyond them, get empty chords. */
static inline void find_chords(const capsule *shape, int32_t line_count, double subdivision, chord *chords)
{
    const int32_t first = pwk_max(pwk_round_down(shape->a.z - shape->radius + 1e-9) + 1, 0);
    const int32_t last = pwk_min(pwk_round_up(shape->b.z + shape->radius - 1e-9) - 1, line_count - 1);
    for (int32_t z = first; z <= last; z++) {
        chords[z] = (chord){pwk_round_down(side_at(shape, z, -1) * subdivision + HALF),
                            pwk_round_down(side_at(shape, z, 1) * subdivision + HALF)};
    }
    for (int32_t i = 1; i <= 3; i++) {
        chords[first - i] = chords[last + i] = (chord){INT32_MAX / 2, INT32_MIN / 2};
    }
}

static void prepare_capsule(eroder *self, pwk_segment line)
{
    const pwk_window *window = &self->surface->window;
    const pwk_point corner = {self->corner.x, self->corner.z};
    const pwk_point a = pwk_point_minus(line.a, corner);
    const pwk_point b = pwk_point_minus(line.b, corner);
    const capsule by_rows = capsule_of(a, b, window->context->params.radius);
    const capsule by_columns = capsule_of((pwk_point){a.z, a.x}, (pwk_point){b.z, b.x}, by_rows.radius);
    find_chords(&by_rows, window->depth + 1, self->subdivision, self->rows);
    find_chords(&by_columns, window->width + 1, self->subdivision, self->columns);
}

/* ---- Flooding it ---- */

/* A chord that lies within the edge is ignored. The capsule then only grazes the line, and an opening has to
 * stay in one piece. */
static inline void narrow(pwk_opening *opening, chord covered, int32_t size)
{
    opening->low = (uint8_t)pwk_max(opening->low, covered.first <= 0 ? pwk_min(covered.last, size) : 0);
    opening->high = (uint8_t)pwk_min(opening->high, covered.last >= size ? pwk_max(covered.first, 0) : size);
}

/* There is room for another cut and visit. */
static inline void cut_span(eroder *self, uint32_t span, const chord covered[PWK_DIRECTION_COUNT])
{
    pwk_surface *surface = self->surface;
    pwk_wall_visits *visits = self->visits;
    if (surface->cut_of[span] == 0) {
        surface->cut_of[span] = surface->cuts.count;
        surface->cuts.items[surface->cuts.count] = surface->cuts.items[0];
        surface->cuts.items[surface->cuts.count++].span = span;
        visits->latest.items[visits->latest.count++] = PWK_NONE;
    }
    const uint32_t index = surface->cut_of[span];
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        narrow(&surface->cuts.items[index].openings[direction], covered[direction], self->subdivision);
    }
    visits->all.items[visits->all.count] = (pwk_wall_visit){self->wall, visits->latest.items[index]};
    visits->latest.items[index] = visits->all.count++;
}

static inline bool has_reached(const eroder *self, uint32_t span)
{
    const uint32_t cut = self->surface->cut_of[span];
    if (cut & REMOVED_BY) {
        return cut == (REMOVED_BY | self->wall);
    }
    const uint32_t visit = self->visits->latest.items[cut];
    return visit != PWK_NONE && self->visits->all.items[visit].wall == self->wall;
}

static inline chord from_cell(chord line, int32_t start)
{
    return (chord){line.first - start, line.last - start};
}

/* There is room on the stack. */
static inline void reach(eroder *self, uint32_t span, int32_t x, int32_t z)
{
    const int32_t size = self->subdivision;
    const chord covered[PWK_DIRECTION_COUNT] = {
        from_cell(self->columns[x], z * size), from_cell(self->rows[z + 1], x * size),
        from_cell(self->columns[x + 1], z * size), from_cell(self->rows[z], x * size)};
    uint32_t touched = 0;
    uint32_t closed = 0;
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        touched |= (uint32_t)((covered[direction].first < size) & (covered[direction].last > 0)) << direction;
        closed |= (uint32_t)((covered[direction].first <= 0) & (covered[direction].last >= size))
                  << direction;
    }
    if (touched == 0) {
        return;
    }
    const bool closes_opposite_edges = closed & closed >> 2;
    if (closes_opposite_edges || !pwk_is_walkable(self->surface, span)) {
        self->surface->areas[span] = PWK_REMOVED;
        self->surface->cut_of[span] = REMOVED_BY | self->wall;
    } else {
        cut_span(self, span, covered);
    }
    self->stack.items[self->stack.count++] = (frontier){span, (int16_t)x, (int16_t)z, touched};
}

static inline pwk_status make_room(eroder *self)
{
    PWK_TRY(PWK_RESERVE(self->arena, self->stack, PWK_DIRECTION_COUNT));
    PWK_TRY(PWK_RESERVE(self->arena, self->surface->cuts, PWK_DIRECTION_COUNT));
    PWK_TRY(PWK_RESERVE(self->arena, self->visits->latest, PWK_DIRECTION_COUNT));
    return PWK_RESERVE(self->arena, self->visits->all, PWK_DIRECTION_COUNT);
}

static pwk_status flood(eroder *self)
{
    while (self->stack.count > 0) {
        const frontier from = self->stack.items[--self->stack.count];
        PWK_TRY(make_room(self));
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            const uint32_t next = pwk_span_neighbour(self->surface, from.span, direction);
            if (from.directions >> direction & 1 && next && !has_reached(self, next)) {
                const pwk_grid_cell cell = pwk_cell_beside((pwk_grid_cell){from.x, from.z}, direction);
                reach(self, next, cell.x, cell.z);
            }
        }
    }
    return PWK_OK;
}

/* Whether a cell has chords on all its sides, which is so of all that the capsule can touch. */
static bool is_near_wall(const eroder *self, pwk_segment line, pwk_grid_cell cell)
{
    const double reach = self->surface->window.context->params.radius + 1;
    return (cell.x > PWK_MIN(line.a.x, line.b.x) - reach) &
           (cell.x + 1 < PWK_MAX(line.a.x, line.b.x) + reach) &
           (cell.z > PWK_MIN(line.a.z, line.b.z) - reach) &
           (cell.z + 1 < PWK_MAX(line.a.z, line.b.z) + reach);
}

static pwk_status subtract_capsule(eroder *self, const pwk_rim *rim, const pwk_rim_wall *wall)
{
    prepare_capsule(self, wall->line);
    for (uint32_t i = wall->first_edge; i <= wall->last_edge; i++) {
        const pwk_rim_edge *edge = &rim->edges.items[i];
        if (!has_reached(self, edge->span) && is_near_wall(self, wall->line, edge->cell)) {
            PWK_TRY(make_room(self));
            reach(self, edge->span, edge->cell.x - self->corner.x, edge->cell.z - self->corner.z);
            PWK_TRY(flood(self));
        }
    }
    return PWK_OK;
}

enum {
    SPARE_LINES = 8 /* On each side of the window. A wall may stand a few cells outside it. */
};

static pwk_status create_lines(pwk_arena *arena, int32_t count, chord **lines)
{
    PWK_TRY(PWK_NEW(arena, *lines, (size_t)count + 1 + 2 * SPARE_LINES));
    *lines += SPARE_LINES;
    return PWK_OK;
}

/* An earlier erosion numbered its walls in the same way. */
static void forget_walls(pwk_surface *surface)
{
    for (uint32_t span = 1; span < surface->span_count; span++) {
        surface->cut_of[span] = surface->cut_of[span] & REMOVED_BY ? 0 : surface->cut_of[span];
    }
}

pwk_status pwk_subtract_capsules(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_walls *walls,
                                 pwk_arena *arena, pwk_wall_visits *visits)
{
    const pwk_window *window = &surface->window;
    const pwk_grid_cell origin = pwk_window_origin(window);
    eroder self = {surface,
                   arena,
                   visits,
                   {origin.x + window->first_x, origin.z + window->first_z},
                   .subdivision = window->context->params.subdivision};
    *visits = (pwk_wall_visits){0};
    PWK_TRY(PWK_RESERVE(arena, visits->latest, surface->cuts.count));
    visits->latest.count = surface->cuts.count;
    memset(visits->latest.items, 0xFF, visits->latest.count * sizeof *visits->latest.items);
    PWK_TRY(create_lines(arena, window->depth, &self.rows));
    PWK_TRY(create_lines(arena, window->width, &self.columns));
    for (; self.wall < walls->count && window->context->params.radius > 0; self.wall++) {
        PWK_TRY(subtract_capsule(&self, rim, &walls->items[self.wall]));
    }
    forget_walls(surface);
    return PWK_OK;
}
