/* Watershed partitioning of the distance field, by union-find (Meijster and Roerdink, "A disjoint set
 * algorithm for the watershed transform", 1998), on runs instead of single spans. A run is a stretch of a row
 * whose distance rises once and falls once. It belongs with the run that lies uphill of its peak.
 *
 * A basin also stays within one band of heights, lower than the agent. Spans of one column are farther apart
 * than that, so no basin passes over itself, even on spiral stairs. */
#include "bake/src/regions/watershed.h"

#include "bake/src/erode/cuts.h"
#include "common/src/base/union_find.h"

typedef struct run {
    uint32_t first_span, span_count;
    uint32_t peak_span, peak; /* The span with the greatest distance, and that distance. */
    int32_t band_low;         /* Height units. */
} run;

/* Two neighbouring spans at which two runs meet, and the greatest distance along their border. */
typedef struct contact {
    uint32_t span, beside;
    uint32_t width;
} contact;

typedef struct watershed {
    const pwk_surface *surface;
    pwk_arena *arena;
    pwk_basins *basins;
    PWK_ARRAY(run) runs;
    PWK_ARRAY(contact) contacts;
    pwk_table saddle_of_pair;
    pwk_region *islands; /* The heights of each. */
} watershed;

/* The offset keeps spans at round heights, with their noise, away from the edges of a band. */
static int32_t band_low_of(int32_t height, int32_t band_height)
{
    const int32_t offset = band_height * 3 / 7;
    return pwk_divide_down(height + offset, band_height) * band_height - offset;
}

static contact *add_contact(watershed *self, uint32_t span, uint32_t beside)
{
    const uint16_t *distances = self->surface->distances;
    contact *added = &self->contacts.items[self->contacts.count++];
    *added = (contact){span, beside, PWK_MIN(distances[span], distances[beside])};
    return added;
}

/* Follows a run eastward from its first span. There is room for all that it could add. */
static void follow_run(watershed *self, uint32_t span)
{
    const pwk_surface *surface = self->surface;
    const uint32_t *easts = surface->neighbours[PWK_EAST];
    const uint32_t *norths = surface->neighbours[PWK_NORTH];
    const uint16_t *distances = surface->distances;
    const pwk_area *areas = surface->areas;
    const int32_t *tops = surface->tops;
    const int32_t band_height = surface->window.context->params.headroom;
    const uint32_t index = self->runs.count++;
    uint32_t *run_of = self->basins->run_of_span;
    run own = {.first_span = span, .band_low = band_low_of(tops[span], band_height)};
    uint32_t north_run = 0;
    uint32_t width = 0;
    contact *latest =
        self->contacts.items; /* Contact 0 is a dummy for the spans that have no run to their north. */
    for (uint32_t distance = distances[span], before = 0, area = areas[span];
         distance > 0 && (distance <= before || before == own.peak) && areas[span] == area &&
         (uint32_t)(tops[span] - own.band_low) < (uint32_t)band_height;
         before = distance, span = easts[span], distance = distances[span]) {
        const uint32_t north = norths[span];
        run_of[span] = index;
        own.span_count++;
        own.peak_span = distance > own.peak ? span : own.peak_span;
        own.peak = PWK_MAX(own.peak, distance);
        if (run_of[north] != north_run) {
            north_run = run_of[north];
            latest = north_run ? add_contact(self, span, north) : self->contacts.items;
            width = 0;
        }
        width = PWK_MAX(width, PWK_MIN(distance, distances[north]));
        latest->width = width;
    }
    self->runs.items[index] = own;
}

/* Where storeys lie over each other, their runs have added contacts out of order. */
static void sort_contacts(contact *contacts, uint32_t count)
{
    for (uint32_t next = 1; next < count; next++) {
        const contact moved = contacts[next];
        uint32_t hole = next;
        for (; hole > 0 && contacts[hole - 1].span > moved.span; hole--) {
            contacts[hole] = contacts[hole - 1];
        }
        contacts[hole] = moved;
    }
}

static void find_runs_in_row(watershed *self, pwk_span_range row)
{
    const uint16_t *distances = self->surface->distances;
    const uint32_t *run_of = self->basins->run_of_span;
    const uint32_t first_contact = self->contacts.count;
    for (size_t span = row.first; span < row.end; span++) {
        if (run_of[span] == 0 && distances[span] != 0) {
            const uint32_t west = pwk_span_neighbour(self->surface, (uint32_t)span, PWK_WEST);
            if (distances[west]) {
                add_contact(self, (uint32_t)span, west);
            }
            follow_run(self, (uint32_t)span);
        }
    }
    sort_contacts(self->contacts.items + first_contact, self->contacts.count - first_contact);
}

static pwk_status find_runs(watershed *self)
{
    const pwk_rectangle cells = pwk_window_interior(&self->surface->window);
    PWK_TRY(PWK_RESERVE(self->arena, self->runs, self->surface->span_count / 8));
    PWK_TRY(PWK_RESERVE(self->arena, self->contacts, self->surface->span_count / 4));
    PWK_TRY(PWK_PUSH(self->arena, self->runs, (run){0}));
    PWK_TRY(PWK_PUSH(self->arena, self->contacts, (contact){0}));
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        const pwk_span_range row = pwk_spans_in_row(self->surface, cells, z);
        PWK_TRY(PWK_RESERVE(self->arena, self->runs, row.end - row.first));
        PWK_TRY(PWK_RESERVE(self->arena, self->contacts, 2 * (row.end - row.first)));
        find_runs_in_row(self, row);
    }
    return PWK_OK;
}

static void climb_from(watershed *self, uint32_t index, pwk_direction direction)
{
    const pwk_surface *surface = self->surface;
    const run *own = &self->runs.items[index];
    const uint32_t beside = pwk_span_neighbour(surface, own->peak_span, direction);
    const uint32_t other = self->basins->run_of_span[beside];
    if (other && self->runs.items[other].peak >= own->peak &&
        self->runs.items[other].band_low == own->band_low &&
        surface->areas[beside] == surface->areas[own->peak_span]) {
        pwk_sets_join(self->basins->basin_of_run, index, other);
    }
}

static pwk_status gather_runs(watershed *self)
{
    pwk_basins *basins = self->basins;
    basins->run_count = self->runs.count;
    PWK_TRY(pwk_sets_create(self->arena, self->runs.count, &basins->basin_of_run));
    for (uint32_t index = 1; index < self->runs.count; index++) {
        climb_from(self, index, PWK_NORTH);
        climb_from(self, index, PWK_SOUTH);
    }
    basins->count = pwk_sets_number(basins->basin_of_run, self->runs.count);
    PWK_TRY(PWK_NEW_ZEROED(self->arena, basins->basins, basins->count));
    for (uint32_t index = 1; index < self->runs.count; index++) {
        pwk_basin *basin = &basins->basins[basins->basin_of_run[index]];
        basin->span_count += self->runs.items[index].span_count;
        basin->band_low = self->runs.items[index].band_low;
        basin->area = self->surface->areas[self->runs.items[index].first_span];
    }
    return PWK_OK;
}

static inline uint32_t basin_of(const watershed *self, uint32_t span)
{
    return self->basins->basin_of_run[self->basins->run_of_span[span]];
}

static inline pwk_status note_overlap(watershed *self, uint32_t span, uint32_t other)
{
    pwk_keys *overlaps = &self->basins->overlaps;
    const uint64_t pair = pwk_key(basin_of(self, span), basin_of(self, other));
    if (!pwk_key_index(pair) || (overlaps->count && overlaps->items[overlaps->count - 1] == pair)) {
        return PWK_OK;
    }
    return PWK_PUSH(self->arena, *overlaps, pair);
}

static pwk_status note_saddle(watershed *self, contact border)
{
    const uint32_t a = basin_of(self, border.span);
    const uint32_t b = basin_of(self, border.beside);
    if (a == b) {
        return PWK_OK;
    }
    const uint64_t pair = pwk_key(PWK_MIN(a, b), PWK_MAX(a, b));
    uint32_t index = pwk_table_find(&self->saddle_of_pair, pair);
    if (index == PWK_NONE) {
        index = self->basins->saddles.count;
        PWK_TRY(PWK_PUSH(self->arena, self->basins->saddles, (pwk_saddle){.basins = {a, b}}));
        PWK_TRY(pwk_table_put(self->arena, &self->saddle_of_pair, pair, index));
    }
    pwk_saddle *saddle = &self->basins->saddles.items[index];
    saddle->width = PWK_MAX(saddle->width, border.width);

    /* A region that made exactly one turn would touch itself, and its contour could not be simplified. */
    const uint32_t *columns = self->surface->columns;
    if (columns[border.beside - 1] == columns[border.beside]) {
        PWK_TRY(note_overlap(self, border.span, border.beside - 1));
    }
    if (columns[border.span - 1] == columns[border.span]) {
        PWK_TRY(note_overlap(self, border.beside, border.span - 1));
    }
    return PWK_OK;
}

static inline bool starts_basin(const watershed *self, uint32_t span, pwk_direction direction)
{
    return basin_of(self, pwk_span_neighbour(self->surface, span, direction)) != basin_of(self, span);
}

static pwk_status find_islands(watershed *self)
{
    pwk_basins *basins = self->basins;
    uint32_t *sets;
    PWK_TRY(pwk_sets_create(self->arena, basins->count, &sets));
    for (uint32_t i = 0; i < basins->saddles.count; i++) {
        pwk_sets_join(sets, basins->saddles.items[i].basins[0], basins->saddles.items[i].basins[1]);
    }
    basins->island_count = pwk_sets_number(sets, basins->count);
    PWK_TRY(PWK_NEW(self->arena, self->islands, basins->island_count));
    for (uint32_t i = 0; i < basins->island_count; i++) {
        self->islands[i] = pwk_no_region();
    }
    for (uint32_t i = 0; i < basins->count; i++) {
        basins->basins[i].island = sets[i];
        pwk_add_band(&self->islands[sets[i]], basins->basins[i].band_low,
                     self->surface->window.context->params.headroom);
    }
    return PWK_OK;
}

/* The spans of a column that could get into one region with a span. */
static pwk_span_range rivals_in_column(const watershed *self, uint32_t span, uint32_t column)
{
    const pwk_surface *surface = self->surface;
    const pwk_region *island = &self->islands[self->basins->basins[basin_of(self, span)].island];
    const int32_t reach = PWK_MAX_BANDS * surface->window.context->params.headroom;
    return (pwk_span_range){
        pwk_first_span_from(surface, column, pwk_max(island->lowest, surface->tops[span] - reach)),
        pwk_first_span_from(surface, column, pwk_min(island->highest, surface->tops[span] + reach) + 1)};
}

static inline bool has_storeys(const pwk_surface *surface, uint32_t column)
{
    return surface->first_spans[column + 1] - surface->first_spans[column] > 1;
}

/* Two basins that also overlap in the column to the west or north have been noted there, so it is enough to
 * look up and down from the first spans of runs. */
static pwk_status note_overlaps(watershed *self, uint32_t span)
{
    if (!has_storeys(self->surface, self->surface->columns[span]) || !starts_basin(self, span, PWK_WEST)) {
        return PWK_OK;
    }
    const bool at_corner = starts_basin(self, span, PWK_NORTH);
    const pwk_span_range rivals = rivals_in_column(self, span, self->surface->columns[span]);
    for (uint32_t other = rivals.first; other < rivals.end; other++) {
        if (other != span && (at_corner || starts_basin(self, other, PWK_NORTH))) {
            PWK_TRY(note_overlap(self, span, other));
        }
    }
    return PWK_OK;
}

/* A contour may touch another storey of its own region along a whole edge of a cell, but not along a part. */
static pwk_status note_touches(watershed *self, const pwk_cut *cut)
{
    const pwk_surface *surface = self->surface;
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT && basin_of(self, cut->span); direction++) {
        const uint32_t beside = pwk_span_neighbour(surface, cut->span, direction);
        if (beside && pwk_is_open(cut, direction) && has_storeys(surface, surface->columns[beside]) &&
            starts_basin(self, cut->span, direction)) {
            const pwk_span_range rivals = rivals_in_column(self, cut->span, surface->columns[beside]);
            for (uint32_t other = rivals.first; other < rivals.end; other++) {
                PWK_TRY(note_overlap(self, cut->span, other == beside ? 0 : other));
            }
        }
    }
    return PWK_OK;
}

static void note_exits_at(watershed *self, int32_t x, int32_t z, pwk_direction direction)
{
    const pwk_surface *surface = self->surface;
    const uint32_t *column = &surface->first_spans[pwk_window_column(&surface->window, x, z)];
    for (uint32_t span = column[0]; span < column[1]; span++) {
        self->basins->basins[basin_of(self, span)].leaves_tile |=
            pwk_is_walkable(surface, pwk_span_neighbour(surface, span, direction));
    }
}

static void note_exits(watershed *self)
{
    const pwk_rectangle cells = pwk_window_interior(&self->surface->window);
    for (int32_t x = cells.first_x; x <= cells.last_x; x++) {
        note_exits_at(self, x, cells.first_z, PWK_NORTH);
        note_exits_at(self, x, cells.last_z, PWK_SOUTH);
    }
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        note_exits_at(self, cells.first_x, z, PWK_WEST);
        note_exits_at(self, cells.last_x, z, PWK_EAST);
    }
}

pwk_status pwk_find_basins(const pwk_surface *surface, pwk_arena *arena, pwk_basins *basins)
{
    watershed self = {.surface = surface, .arena = arena, .basins = basins};
    PWK_TRY(find_runs(&self));
    PWK_TRY(gather_runs(&self));
    for (uint32_t i = 1; i < self.contacts.count; i++) {
        PWK_TRY(note_saddle(&self, self.contacts.items[i]));
    }
    PWK_TRY(find_islands(&self));
    for (uint32_t i = 1; i < self.runs.count; i++) {
        PWK_TRY(note_overlaps(&self, self.runs.items[i].first_span));
    }
    for (uint32_t i = 1; i < surface->cuts.count; i++) {
        PWK_TRY(note_touches(&self, &surface->cuts.items[i]));
    }
    note_exits(&self);
    return PWK_OK;
}
