/* Finds each agent's nearest neighbours, from a grid that is sorted anew in each step. The grid wraps round,
 * so its size follows the number of agents and not the size of the world. */
#include "crowd/src/crowd.h"

static inline int32_t cell_at(const pwk_neighbourhood *grid, float coordinate)
{
    return pwk_round_down((double)flat_clamp(coordinate * grid->cells_per_unit, -1e9f, 1e9f));
}

static inline uint32_t row_start(const pwk_neighbourhood *grid, int32_t z)
{
    return ((uint32_t)z & (grid->depth - 1)) * grid->width;
}

/* Cells are about as wide as agents look, so that most look at three rows of three. */
static void shape_grid(pwk_crowd *crowd)
{
    pwk_neighbourhood *grid = &crowd->neighbourhood;
    float largest = 1e-6f;
    for (uint32_t index = 0; index < crowd->bodies.count; index++) {
        const pwk_body *body = &crowd->bodies.items[index];
        largest = body->flags & PWK_BODY_PRESENT && body->radius > largest ? body->radius : largest;
    }
    grid->largest_radius = largest;
    grid->cells_per_unit = 1 / (6 * largest);
    for (grid->width = grid->depth = 4; grid->width * grid->depth < crowd->bodies.count;) {
        *(grid->width > grid->depth ? &grid->depth : &grid->width) *= 2;
    }
}

pwk_status pwk_sort_bodies(pwk_crowd *crowd)
{
    pwk_neighbourhood *grid = &crowd->neighbourhood;
    const pwk_body *bodies = crowd->bodies.items;
    const uint32_t count = crowd->bodies.count;
    shape_grid(crowd);
    const uint32_t cell_count = grid->width * grid->depth;
    PWK_TRY(PWK_RESERVE(crowd->arena, grid->places, count));
    PWK_TRY(PWK_RESERVE(crowd->arena, grid->agents, count));
    PWK_TRY(PWK_RESERVE(crowd->arena, grid->cells, count));
    PWK_TRY(PWK_RESERVE(crowd->arena, grid->firsts, cell_count + 1));
    uint32_t *firsts = grid->firsts.items;
    memset(firsts, 0, (cell_count + 1) * sizeof *firsts);
    /* Those who are not present go after the last cell. */
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = row_start(grid, cell_at(grid, bodies[i].at.z)) +
                              ((uint32_t)cell_at(grid, bodies[i].at.x) & (grid->width - 1));
        grid->cells.items[i] = bodies[i].flags & PWK_BODY_PRESENT ? cell : cell_count;
        firsts[grid->cells.items[i]]++;
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        firsts[cell + 1] += firsts[cell];
    }
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t place = --firsts[grid->cells.items[i]];
        grid->places.items[place] = bodies[i].at;
        grid->agents.items[place] = i;
    }
    return PWK_OK;
}

enum {
    BATCH = 24
};

typedef struct finder {
    const pwk_walker *walker;
    pwk_flat at;
    float reach_squared;
    uint32_t most, count;
    uint64_t nearest[PWK_MAX_NEIGHBOURS + 1]; /* The gap to an agent above its index, in order. */
    uint32_t candidates[BATCH];
    uint32_t candidate_count;
} finder;

static inline void consider(finder *self, uint32_t index)
{
    const pwk_body *own = self->walker->body;
    const pwk_body *other = &self->walker->crowd->bodies.items[index];
    const float gap = flat_distance(other->at, own->at) - other->radius;
    if (other == own || !(other->groups & own->avoids) || other->bottom >= own->top ||
        other->top <= own->bottom || gap > self->walker->agent->config.neighbour_distance) {
        return;
    }
    /* An insertion without branches: each place takes the middle one of its own, the last and the new. */
    uint64_t key = pwk_key(pwk_rank_of_float(PWK_MAX(gap, 0.0f)), index);
    for (uint32_t i = 0; i < self->count; i++) {
        const uint64_t kept = self->nearest[i];
        self->nearest[i] = PWK_MIN(kept, key);
        key = PWK_MAX(kept, key);
    }
    self->nearest[self->count] = key;
    self->count += self->count < self->most;
}

static inline void consider_candidates(finder *self)
{
    for (uint32_t i = 0; i < self->candidate_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): set before it is counted.
        consider(self, self->walker->crowd->neighbourhood.agents.items[self->candidates[i]]);
    }
    self->candidate_count = 0;
}

static inline void search_cells(finder *self, uint32_t first, uint32_t end)
{
    const pwk_neighbourhood *grid = &self->walker->crowd->neighbourhood;
    for (uint32_t place = grid->firsts.items[first], last = grid->firsts.items[end]; place < last; place++) {
        const pwk_flat offset = flat_minus(grid->places.items[place], self->at);
        self->candidates[self->candidate_count] = place;
        self->candidate_count += flat_dot(offset, offset) <= self->reach_squared;
        if (self->candidate_count == BATCH) {
            consider_candidates(self);
        }
    }
}

void pwk_find_neighbours(const pwk_walker *self, pwk_neighbours *near)
{
    const pwk_neighbourhood *grid = &self->crowd->neighbourhood;
    const pwk_flat at = self->body->at;
    const float reach = self->agent->config.neighbour_distance + grid->largest_radius;
    finder search; /* Field by field, as clearing its arrays would take a hundredth of the whole step. */
    search.walker = self;
    search.at = at;
    search.reach_squared = reach * reach;
    search.most = self->agent->config.max_neighbours;
    search.count = search.candidate_count = 0;
    const int32_t west = cell_at(grid, at.x - reach);
    const int32_t north = cell_at(grid, at.z - reach);
    const uint32_t columns = PWK_MIN((uint32_t)(cell_at(grid, at.x + reach) - west) + 1, grid->width);
    const uint32_t rows = PWK_MIN((uint32_t)(cell_at(grid, at.z + reach) - north) + 1, grid->depth);
    const uint32_t first = (uint32_t)west & (grid->width - 1);
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t start = row_start(grid, north + (int32_t)row);
        search_cells(&search, start + first, start + PWK_MIN(first + columns, grid->width));
        if (first + columns > grid->width) {
            search_cells(&search, start, start + first + columns - grid->width);
        }
    }
    consider_candidates(&search);
    near->count = search.count;
    for (uint32_t i = 0; i < search.count; i++) {
        near->bodies[i] = &self->crowd->bodies.items[pwk_key_index(search.nearest[i])];
    }
}
