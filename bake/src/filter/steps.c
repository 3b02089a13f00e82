/* A cell can hold several treads of a flight, and a slope can hide how high a step is. So the triangles are
 * cut along both sides of the two cells, and the profiles that result are walked. A straight riser always has
 * a corner of its cell on each side, so it crosses one of the two. */
#include "bake/src/filter/steps.h"

#include "bake/src/filter/edge_frame.h"
#include "bake/src/filter/probes.h"

enum {
    SAMPLES_IN_CELL = 8, /* Risers that are nearer to each other than two samples count as one. */
    SAMPLE_COUNT = 2 * SAMPLES_IN_CELL + 1
};

/* Cells between two samples. The outermost lie just within the cells. */
#define PITCH ((1 - PWK_GRAZE) / SAMPLES_IN_CELL)

/* From the far side of the lower span's cell to that of the upper one's, in height units above the lower. */
typedef struct profile {
    float ground[SAMPLE_COUNT]; /* The highest; minus infinity where there is none. */
    float rises[SAMPLE_COUNT];  /* Of that ground, over half the pitch. */
    float
        hurdles[SAMPLE_COUNT]; /* The top of all that is no ground, between this sample and the one before. */
} profile;

typedef struct step {
    pwk_edge_frame frame; /* From the lower span towards the upper. */
    int32_t base;         /* The lower span's low, from which the other heights count. */
    float lower_top, upper_low, upper_top;
    profile sides[2];
} step;

/* Where a triangle meets the upright plane of a profile, in samples and heights. */
typedef struct section {
    double first, last;
    double first_height, last_height;
} section;

/* ---- Cutting the triangles ---- */

static bool cut_triangle(const pwk_edge_point at[3], const double heights[3], double along, section *cut)
{
    *cut = (section){.first = HUGE_VAL, .last = -HUGE_VAL};
    for (uint32_t a = 0, b = 2; a < 3; b = a++) {
        if ((at[a].along < along) == (at[b].along < along)) {
            continue;
        }
        const double share = (along - at[a].along) / (at[b].along - at[a].along);
        const double sample = (at[a].ahead + (at[b].ahead - at[a].ahead) * share) / PITCH + SAMPLES_IN_CELL;
        const double height = heights[a] + (heights[b] - heights[a]) * share;
        if (sample < cut->first) {
            cut->first = sample;
            cut->first_height = height;
        }
        if (sample >= cut->last) {
            cut->last = sample;
            cut->last_height = height;
        }
    }
    return cut->first <= SAMPLE_COUNT - 1 && cut->last >= 0;
}

static void add_ground(profile *side, section cut, float highest)
{
    const double rise =
        cut.last > cut.first ? (cut.last_height - cut.first_height) / (cut.last - cut.first) : 0;
    const int32_t last = pwk_round_down(PWK_MIN(cut.last, SAMPLE_COUNT - 1.0));
    for (int32_t i = pwk_round_up(PWK_MAX(cut.first, 0.0)); i <= last; i++) {
        const float height = (float)(cut.first_height + rise * (i - cut.first));
        const bool is_higher =
            height > side->ground[i] || (height == side->ground[i] && (float)(rise / 2) > side->rises[i]);
        if (is_higher && height <= highest) {
            side->ground[i] = height;
            side->rises[i] = (float)(rise / 2);
        }
    }
}

static void add_hurdle(profile *side, section cut, float highest)
{
    const double length = cut.last - cut.first;
    const int32_t last = pwk_round_up(PWK_MIN(cut.last, SAMPLE_COUNT - 1.0));
    for (int32_t i = pwk_round_up(PWK_MAX(cut.first, 0.0)); i <= last; i++) {
        const double share = cut.last_height > cut.first_height ? i - cut.first : i - 1 - cut.first;
        const float height = (float)(length > 0 ? cut.first_height + (cut.last_height - cut.first_height) *
                                                                         pwk_clamp_real(share / length, 0, 1)
                                                : PWK_MAX(cut.first_height, cut.last_height));
        side->hurdles[i] = height <= highest ? PWK_MAX(side->hurdles[i], height) : side->hurdles[i];
    }
}

static void add_triangle(step *self, const pwk_grid_triangle *triangle, bool is_ground)
{
    pwk_edge_point at[3];
    double heights[3];
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = pwk_to_edge_frame(&self->frame, pwk_vertex_in_cells(triangle->corners[i]));
        heights[i] = triangle->corners[i].y - self->base;
    }
    for (uint32_t side = 0; side < 2; side++) {
        section cut;
        if (cut_triangle(at, heights, side ? 1 - PWK_GRAZE : PWK_GRAZE, &cut)) {
            (is_ground ? add_ground : add_hurdle)(
                &self->sides[side], cut, PWK_MAX(self->lower_top, self->upper_top) + PWK_HEIGHT_TOLERANCE);
        }
    }
}

static pwk_status cut_profiles(const pwk_window *window, const pwk_probe *probes, step *steps, uint32_t count,
                               pwk_arena *arena)
{
    pwk_probe_index index;
    pwk_indices near;
    PWK_TRY(pwk_index_probes(window, probes, NULL, 2 * count, arena, &index));
    PWK_TRY(pwk_triangles_near_probes(window, &index, window->tile->triangle_count, arena, &near));
    for (uint32_t i = 0; i < near.count; i++) {
        const pwk_grid_triangle triangle = pwk_window_triangle(window, near.items[i]);
        for (uint32_t left = pwk_probes_at_triangle(&index, &triangle); left-- > 0;) {
            add_triangle(&steps[index.found[left] / 2], &triangle,
                         near.items[i] < window->tile->ground_count);
        }
    }
    return PWK_OK;
}

/* ---- Walking the profiles ---- */

/* Whether a riser, with what stands on it, can be climbed from both sides. */
static bool is_low_enough(float before, float after, float hurdle, float climb)
{
    return PWK_MAX(PWK_MAX(before, after), hurdle) - PWK_MIN(before, after) <= climb;
}

/* In rising order of weight. A side that shows the upper span's ground knows best. */
typedef enum verdict {
    SEEMS_BLOCKED,
    SEEMS_WALKABLE,
    IS_BLOCKED,
    IS_WALKABLE
} verdict;

/* Either span may have no ground on this side of its cell, so the walk starts and ends at their own heights.
 */
static verdict walk_up(const step *self, const profile *side, float climb)
{
    bool has_come = true;
    float before = 0;
    float hurdle = -INFINITY;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const float height = side->ground[i];
        hurdle = PWK_MAX(hurdle, side->hurdles[i]);
        if (height == -INFINITY) {
            continue;
        }
        has_come = has_come && is_low_enough(before, height - side->rises[i], hurdle, climb);
        if (height >= self->upper_low - PWK_HEIGHT_TOLERANCE) {
            return has_come ? IS_WALKABLE : IS_BLOCKED;
        }
        has_come |= height <= self->lower_top + PWK_HEIGHT_TOLERANCE;
        before = height + side->rises[i];
        hurdle = -INFINITY;
    }
    return has_come && is_low_enough(before, self->upper_low, hurdle, climb) ? SEEMS_WALKABLE : SEEMS_BLOCKED;
}

static bool can_walk(const step *self, float climb)
{
    const verdict sides[2] = {walk_up(self, &self->sides[0], climb), walk_up(self, &self->sides[1], climb)};
    const verdict weightier = PWK_MAX(sides[0], sides[1]);
    return weightier == IS_WALKABLE || weightier == SEEMS_WALKABLE;
}

/* For spans whose heights overlap: whether a riser anywhere in the two cells has ground of theirs on both
 * sides. */
static bool has_high_riser(const profile *side, float climb)
{
    bool has_met_ground = false;
    bool is_parted = false;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        is_parted |= has_met_ground && side->hurdles[i] > -INFINITY &&
                     PWK_MIN(side->ground[i - 1], side->ground[i]) > -INFINITY &&
                     !is_low_enough(side->ground[i - 1] + side->rises[i - 1],
                                    side->ground[i] - side->rises[i], side->hurdles[i], climb);
        if (side->ground[i] >= -PWK_HEIGHT_TOLERANCE && is_parted) {
            return true;
        }
        has_met_ground |= side->ground[i] >= -PWK_HEIGHT_TOLERANCE;
    }
    return false;
}

/* ---- The pairs of spans ---- */

/* With the lower span first. */
static pwk_step_link upward(const pwk_surface *surface, pwk_step_link link)
{
    return surface->lows[link.span] < surface->lows[link.beside]
               ? link
               : (pwk_step_link){link.beside, link.span, pwk_opposite_direction(link.direction)};
}

/* A gap above the climb needs a tread under the upper span, which its cell has as covered ground. */
static bool is_worth_probing(const pwk_surface *surface, pwk_step_link up)
{
    const int32_t reach = surface->lows[up.beside] - surface->window.context->params.climb;
    return surface->tops[up.span] >= reach ||
           pwk_covered_ground_below(surface, surface->columns[up.beside], surface->lows[up.beside]) >= reach;
}

static void prepare_step(const pwk_surface *surface, pwk_step_link up, step *made, pwk_probe probes[2])
{
    const pwk_grid_cell origin = pwk_window_origin(&surface->window);
    const pwk_grid_cell in_tile = pwk_span_cell(surface, up.span);
    const pwk_grid_cell cell = {origin.x + in_tile.x, origin.z + in_tile.z};
    const int32_t base = surface->lows[up.span];
    *made = (step){.frame = pwk_edge_frame_of(cell, up.direction),
                   .base = base,
                   .lower_top = (float)(surface->tops[up.span] - base),
                   .upper_low = (float)(surface->lows[up.beside] - base),
                   .upper_top = (float)(surface->tops[up.beside] - base)};
    for (uint32_t i = 0; i < 2 * SAMPLE_COUNT; i++) {
        made->sides[i % 2].ground[i / 2] = made->sides[i % 2].hurdles[i / 2] = -INFINITY;
    }
    probes[0] = (pwk_probe){cell, base - surface->window.context->params.climb,
                            pwk_max(surface->tops[up.span], surface->tops[up.beside])};
    probes[1] = (pwk_probe){pwk_cell_beside(cell, up.direction), probes[0].low, probes[0].high};
}

static void keep_worth_probing(const pwk_surface *surface, pwk_step_links *links)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->count; i++) {
        links->items[kept] = links->items[i];
        kept += is_worth_probing(surface, upward(surface, links->items[i]));
    }
    links->count = kept;
}

/* Whether there is room for a step above the climb. Its foot may be covered, a cell's descent below both
 * spans. */
static bool may_hide_step(const pwk_surface *surface, uint32_t span, uint32_t beside)
{
    const int32_t low = pwk_min(surface->lows[span], surface->lows[beside]);
    const int32_t range = pwk_max(surface->tops[span], surface->tops[beside]) - low;
    const int32_t descent =
        pwk_max(surface->tops[span] - surface->lows[span], surface->tops[beside] - surface->lows[beside]);
    const int32_t climb = surface->window.context->params.climb;
    return range > climb ||
           (range + descent > climb &&
            pwk_covered_ground_below(surface, surface->columns[span], surface->lows[span]) >= low - descent);
}

/* Adds the links of the spans with risers, each once. */
static pwk_status doubt_links_at_risers(const pwk_surface *surface, pwk_step_links *doubtful,
                                        pwk_arena *arena)
{
    pwk_keys links = {0};
    for (uint32_t i = 0; i < PWK_DIRECTION_COUNT * surface->risers.count; i++) {
        const uint32_t span = surface->risers.items[i / PWK_DIRECTION_COUNT];
        const uint32_t direction = i % PWK_DIRECTION_COUNT;
        const uint32_t beside = pwk_span_neighbour(surface, span, direction);
        if (beside && may_hide_step(surface, span, beside)) {
            PWK_TRY(PWK_PUSH(pwk_arena_scratch(arena), links,
                             pwk_key(PWK_MAX(span, beside), direction % 2 ? PWK_NORTH : PWK_WEST)));
        }
    }
    pwk_sort_keys(links.items, links.count);
    for (uint32_t i = 0; i < links.count; i++) {
        const uint32_t span = pwk_key_rank(links.items[i]);
        const uint32_t direction = pwk_key_index(links.items[i]);
        if (i == 0 || links.items[i] != links.items[i - 1]) {
            PWK_TRY(PWK_PUSH(arena, *doubtful,
                             (pwk_step_link){span, pwk_span_neighbour(surface, span, direction), direction}));
        }
    }
    return PWK_OK;
}

/* Returns whether that changed the link. */
static bool settle_link(pwk_surface *surface, pwk_step_link link, const step *profiles)
{
    const float climb = (float)surface->window.context->params.climb;
    if (!pwk_is_linked(surface, link)) {
        return can_walk(profiles, climb) && pwk_link_if_free(surface, link);
    }
    const bool is_parted =
        has_high_riser(&profiles->sides[0], climb) || has_high_riser(&profiles->sides[1], climb);
    if (is_parted) {
        pwk_unlink(surface, link);
    }
    return is_parted;
}

pwk_status pwk_judge_steps(pwk_surface *surface, pwk_step_links *doubtful, pwk_arena *arena)
{
    keep_worth_probing(surface, doubtful);
    PWK_TRY(doubt_links_at_risers(surface, doubtful, arena));
    pwk_arena *scratch = pwk_arena_scratch(arena);
    const uint32_t count = doubtful->count;
    if (count == 0) {
        return PWK_OK;
    }
    step *steps;
    pwk_probe *probes;
    PWK_TRY(PWK_NEW(scratch, steps, count));
    PWK_TRY(PWK_NEW(scratch, probes, 2 * (size_t)count));
    for (uint32_t i = 0; i < count; i++) {
        prepare_step(surface, upward(surface, doubtful->items[i]), &steps[i], &probes[2 * i]);
    }
    PWK_TRY(cut_profiles(&surface->window, probes, steps, count, scratch));
    surface->step_links = (pwk_step_links){doubtful->items, 0, doubtful->capacity};
    for (uint32_t i = 0; i < count; i++) {
        const pwk_step_link link = doubtful->items[i];
        if (settle_link(surface, link, &steps[i])) {
            surface->step_links.items[surface->step_links.count++] = link;
        }
    }
    return PWK_OK;
}
