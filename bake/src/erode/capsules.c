/* A capsule is convex, so it covers one chord of each line of the grid. It is flooded from the spans beside
 * its wall, across the edges that those chords touch, and so reaches no other storey. */
#include "bake/src/erode/capsules.h"

/* Just off a half, so that no place that is likely in a level is rounded by the last bit of a double. */
#define HALF 0.49931

/* What a capsule covers of a line of the grid, from the window's corner. */
typedef struct chord {
    int32_t first, last;     /* Lattice units. */
    int16_t touched, closed; /* The first edge of a cell that it covers a part of, and all of. */
    uint16_t touch_count, close_count;
} chord;

/* A span that a capsule has reached. */
typedef struct reached {
    uint32_t span;
    uint16_t x, z; /* From the window's corner. */
} reached;

typedef struct eroder {
    pwk_surface *surface;
    pwk_arena *arena;
    pwk_wall_visits *visits;
    pwk_grid_cell corner; /* Of the window, in the world. */
    int32_t subdivision, subdivision_bits;
    uint32_t wall;
    chord *rows, *columns; /* For each line of the window along x, and along z. */
    uint32_t *stamps;      /* For each span, one more than the last wall that reached it. */
    PWK_ARRAY(reached) queue;
    int32_t most_steps;
    pwk_indices unvisited; /* The spans before which floods have stopped. */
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

/* Places are far enough from zero that truncating rounds them down. */
static inline chord chord_at(const capsule *shape, int32_t z, double subdivision, int32_t bits)
{
    const int32_t bias = 1 << 20;
    const int32_t first = (int32_t)(side_at(shape, z, -1) * subdivision + (HALF + bias)) - bias;
    const int32_t last = (int32_t)(side_at(shape, z, 1) * subdivision + (HALF + bias)) - bias;
    const int32_t touched = first >> bits;
    const int32_t closed = -(-first >> bits);
    return (chord){first,
                   last,
                   (int16_t)touched,
                   (int16_t)closed,
                   (uint16_t)(-(-last >> bits) - touched),
                   (uint16_t)pwk_max((last >> bits) - closed, 0)};
}

/* The lines that only touch the capsule, and the next ones beyond them, get empty chords. */
static inline void find_chords(const eroder *self, const capsule *shape, int32_t line_count, chord *chords)
{
    const int32_t first = pwk_max(pwk_round_down(shape->a.z - shape->radius + 1e-9) + 1, 0);
    const int32_t last = pwk_min(pwk_round_up(shape->b.z + shape->radius - 1e-9) - 1, line_count - 1);
    const double subdivision = self->subdivision;
    const int32_t bits = self->subdivision_bits;
    for (int32_t z = first; z <= last; z++) {
        chords[z] = chord_at(shape, z, subdivision, bits);
    }
    for (int32_t i = 1; i <= 3; i++) {
        chords[first - i] = chords[last + i] = (chord){.first = INT32_MAX / 2, .last = INT32_MIN / 2};
    }
}

static void prepare_capsule(eroder *self, pwk_grid_segment line)
{
    const pwk_window *window = &self->surface->window;
    const pwk_point corner = {self->corner.x, self->corner.z};
    const pwk_point a = pwk_point_minus(line.a, corner);
    const pwk_point b = pwk_point_minus(line.b, corner);
    const capsule by_rows = capsule_of(a, b, window->context->params.radius);
    const capsule by_columns = capsule_of((pwk_point){a.z, a.x}, (pwk_point){b.z, b.x}, by_rows.radius);
    find_chords(self, &by_rows, window->depth + 1, self->rows);
    find_chords(self, &by_columns, window->width + 1, self->columns);
}

/* ---- Flooding it ---- */

static inline bool touches(const chord *line, int32_t cell)
{
    return (uint32_t)(cell - line->touched) < line->touch_count;
}

static inline bool closes(const chord *line, int32_t cell)
{
    return (uint32_t)(cell - line->closed) < line->close_count;
}

/* A chord that lies within the edge is ignored. The capsule then only grazes the line, and an opening has to
 * stay in one piece. */
static inline pwk_opening opening_left_by(const chord *line, int32_t start, int32_t size)
{
    const int32_t first = line->first - start;
    const int32_t last = line->last - start;
    return (pwk_opening){(uint8_t)(first <= 0 ? pwk_clamp(last, 0, size) : 0),
                         (uint8_t)(last >= size ? pwk_clamp(first, 0, size) : size)};
}

/* There is room. */
static inline void note_openings(const eroder *self, reached at)
{
    const int32_t size = self->subdivision;
    const chord *west = &self->columns[at.x];
    const chord *north = &self->rows[at.z];
    self->visits->all.items[self->visits->all.count++] = (pwk_wall_visit){
        .span = at.span,
        .wall = self->wall,
        .openings = {opening_left_by(west, at.z * size, size), opening_left_by(north + 1, at.x * size, size),
                     opening_left_by(west + 1, at.z * size, size),
                     opening_left_by(north, at.x * size, size)}};
}

/* A flood's own copies of what it needs for each span. */
typedef struct wave {
    uint32_t *const *neighbours;
    uint32_t *stamps;
    uint32_t stamp;
    reached *end; /* Of the queue, which has room. */
} wave;

static inline bool spread(wave *self, reached at, uint32_t direction, const chord *line, int32_t cell)
{
    if (!touches(line, cell)) {
        return false;
    }
    const uint32_t next = self->neighbours[direction][at.span];
    const pwk_grid_cell beside = pwk_cell_beside((pwk_grid_cell){at.x, at.z}, direction);
    *self->end = (reached){next, (uint16_t)beside.x, (uint16_t)beside.z};
    self->end += self->stamps[next] != self->stamp;
    self->stamps[next] = self->stamp;
    return true;
}

/* Queues the spans beyond the edges that the capsule touches, and notes what it leaves of this one. */
static inline void visit(const eroder *self, wave *front, reached at)
{
    const chord *west = &self->columns[at.x];
    const chord *north = &self->rows[at.z];
    bool is_touched = spread(front, at, PWK_WEST, west, at.z);
    is_touched |= spread(front, at, PWK_SOUTH, north + 1, at.x);
    is_touched |= spread(front, at, PWK_EAST, west + 1, at.z);
    is_touched |= spread(front, at, PWK_NORTH, north, at.x);
    if (!pwk_is_walkable(self->surface, at.span) || !is_touched) {
        return;
    }
    if ((closes(west, at.z) && closes(west + 1, at.z)) || (closes(north, at.x) && closes(north + 1, at.x))) {
        self->surface->areas[at.span] = PWK_REMOVED;
    } else {
        note_openings(self, at);
    }
}

/* It goes only as many steps from the rim as the radius needs. Otherwise the side of a ramp would reach the
 * floor at its foot, and erode that for all its length. */
static pwk_status flood(eroder *self)
{
    wave front = {self->surface->neighbours, self->stamps, self->wall + 1, NULL};
    uint32_t next = 0;
    for (int32_t steps = 0; steps <= self->most_steps && next < self->queue.count; steps++) {
        const uint32_t end = self->queue.count;
        PWK_TRY(PWK_RESERVE(self->arena, self->queue, PWK_DIRECTION_COUNT * (size_t)(end - next)));
        PWK_TRY(PWK_RESERVE(self->arena, self->visits->all, end - next));
        const reached *queue = self->queue.items;
        for (front.end = self->queue.items + end; next < end; next++) {
            visit(self, &front, queue[next]);
        }
        self->queue.count = (uint32_t)(front.end - queue);
    }
    for (; next < self->queue.count; next++) {
        PWK_TRY(PWK_PUSH(self->arena, self->unvisited, self->queue.items[next].span));
    }
    return PWK_OK;
}

/* Whether a cell has chords on all its sides, which is so of all that the capsule can touch. */
static bool is_near_wall(const eroder *self, pwk_grid_segment line, pwk_grid_cell cell)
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
    self->queue.count = 0;
    self->stamps[0] = self->wall + 1;
    const size_t count = (size_t)(wall->last_edge - wall->first_edge) + 1;
    PWK_TRY(PWK_RESERVE(self->arena, self->queue, count));
    for (size_t i = 0; i < count; i++) {
        const pwk_rim_edge *edge = &rim->edges.items[wall->first_edge + i];
        self->queue.items[self->queue.count] = (reached){
            edge->span, (uint16_t)(edge->cell.x - self->corner.x), (uint16_t)(edge->cell.z - self->corner.z)};
        self->queue.count +=
            (uint32_t)((self->stamps[edge->span] <= self->wall) & is_near_wall(self, wall->line, edge->cell));
        self->stamps[edge->span] = self->wall + 1;
    }
    return flood(self);
}

/* ---- All capsules ---- */

/* A span that one capsule cuts is often removed by the next, so cuts are made last. */
static pwk_status make_cuts(pwk_surface *surface, pwk_arena *arena, pwk_arena *scratch,
                            pwk_wall_visits *visits)
{
    uint32_t count = 0;
    uint32_t cut_count = surface->cuts.count;
    for (uint32_t i = 0; i < visits->all.count; i++) {
        const uint32_t span = visits->all.items[i].span;
        const bool is_new = pwk_is_walkable(surface, span) & (surface->cut_of[span] == 0);
        surface->cut_of[span] |= is_new ? cut_count : 0;
        cut_count += is_new;
        visits->all.items[count] = visits->all.items[i];
        count += pwk_is_walkable(surface, span);
    }
    PWK_TRY(PWK_RESERVE(arena, surface->cuts, cut_count - surface->cuts.count));
    while (surface->cuts.count < cut_count) {
        surface->cuts.items[surface->cuts.count++] = surface->cuts.items[0];
    }
    PWK_TRY(PWK_NEW(scratch, visits->latest, cut_count));
    memset(visits->latest, 0xFF, cut_count * sizeof *visits->latest);
    for (uint32_t i = 0; i < count; i++) {
        pwk_wall_visit *visit = &visits->all.items[i];
        const uint32_t index = surface->cut_of[visit->span];
        pwk_cut *cut = &surface->cuts.items[index];
        cut->span = visit->span;
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
            cut->openings[direction].low =
                PWK_MAX(cut->openings[direction].low, visit->openings[direction].low);
            cut->openings[direction].high =
                PWK_MIN(cut->openings[direction].high, visit->openings[direction].high);
        }
        visit->earlier = visits->latest[index];
        visits->latest[index] = i;
    }
    return PWK_OK;
}

/* Two neighbours have to agree on their opening, so it keeps only what a flood has taken from both. */
static void reopen_edges(pwk_surface *surface, uint32_t span)
{
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT && pwk_is_walkable(surface, span);
         direction++) {
        const uint32_t beside = pwk_span_neighbour(surface, span, direction);
        if (pwk_is_walkable(surface, beside)) {
            pwk_opening *own = &surface->cuts.items[surface->cut_of[span]].openings[direction];
            pwk_opening *other =
                &surface->cuts.items[surface->cut_of[beside]].openings[pwk_opposite_direction(direction)];
            *own = *other = (pwk_opening){PWK_MIN(own->low, other->low), PWK_MAX(own->high, other->high)};
        }
    }
}

enum {
    CORNER_STEPS = 4, /* From the rim to a wall's farthest point. */
    SPARE_LINES = 8   /* On each side of the window. A wall may stand a few cells outside it. */
};

static pwk_status create_lines(pwk_arena *arena, int32_t count, chord **lines)
{
    PWK_TRY(PWK_NEW(arena, *lines, (size_t)count + 1 + 2 * SPARE_LINES));
    *lines += SPARE_LINES;
    return PWK_OK;
}

pwk_status pwk_subtract_capsules(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_walls *walls,
                                 pwk_arena *arena, pwk_arena *scratch, pwk_wall_visits *visits)
{
    const pwk_window *window = &surface->window;
    const pwk_grid_cell origin = pwk_window_origin(window);
    eroder self = {surface,
                   scratch,
                   visits,
                   {origin.x + window->first_x, origin.z + window->first_z},
                   .subdivision = window->context->params.subdivision,
                   .subdivision_bits = (int32_t)pwk_lowest_bit((uint32_t)window->context->params.subdivision),
                   .most_steps =
                       pwk_round_up(PWK_CELL_DIAGONAL * window->context->params.radius) + CORNER_STEPS};
    *visits = (pwk_wall_visits){0};
    PWK_TRY(PWK_NEW_ZEROED(scratch, self.stamps, surface->span_count));
    PWK_TRY(create_lines(scratch, window->depth, &self.rows));
    PWK_TRY(create_lines(scratch, window->width, &self.columns));
    for (; self.wall < walls->count && window->context->params.radius > 0; self.wall++) {
        PWK_TRY(subtract_capsule(&self, rim, &walls->items[self.wall]));
    }
    PWK_TRY(make_cuts(surface, arena, scratch, visits));
    for (uint32_t i = 0; i < self.unvisited.count; i++) {
        reopen_edges(surface, self.unvisited.items[i]);
    }
    return PWK_OK;
}
