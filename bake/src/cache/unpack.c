#include "bake/src/cache/unpack.h"

#include "bake/src/cache/span_lists.h"
#include "bake/src/filter/neighbours.h"

/* A run whose spans have no numbers yet, as those depend on all the layers. */
typedef struct walkable_run {
    uint32_t column, end;
    int32_t low, rise, thickness;
    pwk_area area;
} walkable_run;

/* Also notes by how much each column has more spans than the one before. */
static void read_spans(pwk_token_reader *reader, pwk_rectangle cells, walkable_run *next, uint32_t *changes)
{
    pwk_token_reader from = *reader;
    while (pwk_has_layer(&from)) {
        for (pwk_span_run at; pwk_read_run(&from, &at);) {
            const uint32_t column = pwk_column_in_square(cells, at.x, at.z);
            const uint32_t end = column + (uint32_t)at.count;
            changes[column]++;
            changes[end]--;
            *next++ = (walkable_run){column,
                                     end,
                                     (int32_t)at.first.low,
                                     (int32_t)at.first.rise,
                                     (int32_t)at.first.thickness,
                                     (pwk_area)(at.first.label % PWK_AREA_COUNT)};
        }
    }
    *reader = from;
}

/* A counting sort by column. `first_spans` holds those changes, from its second entry on. */
static void number_spans(const walkable_run *rows, uint32_t row_count, const pwk_surface *surface)
{
    const pwk_surface to = *surface;
    uint32_t *cursors = to.first_spans + 1;
    to.first_spans[0] = 1;
    for (uint32_t *at = cursors, *end = at + pwk_window_column_count(&to.window), first = 1, count = 0;
         at < end; at++) {
        count += *at;
        *at = first;
        first += count;
    }
    for (uint32_t i = 0; i < row_count; i++) {
        const walkable_run row = rows[i];
        int32_t low = row.low;
        for (uint32_t column = row.column; column < row.end; column++, low += row.rise) {
            const uint32_t span = cursors[column]++;
            to.lows[span] = low;
            to.tops[span] = low + row.thickness;
            to.columns[span] = column;
            to.areas[span] = row.area;
        }
    }
}

static void read_ceilings(pwk_token_reader *from, const pwk_surface *surface)
{
    const pwk_surface to = *surface;
    for (size_t span = 1; span < to.span_count; span++) {
        const int32_t above = to.lows[span + 1];
        to.ceilings[span] = to.columns[span] == to.columns[span + 1] ? above : PWK_NO_CEILING;
    }
    for (uint64_t span = 0, step; (step = pwk_read_varint(from)) != 0;) {
        span += step;
        const int32_t ceiling =
            to.tops[span] + to.window.context->params.headroom + (int32_t)pwk_read_varint(from);
        to.ceilings[span] = pwk_min(to.ceilings[span], ceiling);
    }
}

/* The last byte may reach into the lanes beyond the last span. */
static void read_mask(pwk_token_reader *from, const pwk_surface *surface)
{
    pwk_area *areas = surface->areas;
    for (uint64_t first = 1, count; first < surface->span_count; first += 8 * count) {
        const uint8_t bits = pwk_read_mask(from, &count);
        /* Spreads the bits over the bytes of a word, and fills those that got one. */
        const uint64_t spread = (bits * 0x0101010101010101u & 0x8040201008040201u) + 0x7F7F7F7F7F7F7F7Fu;
        const uint64_t removed = (spread >> 7 & 0x0101010101010101u) * PWK_REMOVED;
        for (pwk_area *at = areas + first, *end = at + 8 * count; at < end; at += 8) {
            uint64_t word;
            memcpy(&word, at, sizeof word);
            word |= removed;
            memcpy(at, &word, sizeof word);
        }
    }
}

pwk_status pwk_unpack_spans(pwk_token_reader *from, const pwk_packed_summary *summary,
                            const pwk_plan *context, pwk_arena *arena, pwk_surface **surface)
{
    walkable_run *rows;
    PWK_TRY(PWK_NEW(arena, rows, summary->span_run_count));
    PWK_TRY(
        pwk_surface_create(pwk_window_of(context, context->tiles), summary->span_count + 1, arena, surface));
    pwk_surface *made = *surface;
    made->span_count += summary->span_count;
    memset(made->first_spans, 0, (pwk_window_column_count(&made->window) + 2) * sizeof *made->first_spans);
    read_spans(from, pwk_window_in_square(&made->window), rows, made->first_spans + 1);
    number_spans(rows, summary->span_run_count, made);
    PWK_TRY(pwk_surface_end_spans(made, arena));
    read_ceilings(from, made);
    read_mask(from, made);
    return PWK_OK;
}

pwk_status pwk_unpack_surface(pwk_blob packed, const pwk_packed_summary *summary, const pwk_plan *context,
                              pwk_arena *arena, pwk_surface **surface)
{
    pwk_token_reader from = pwk_token_reader_of(packed, pwk_width_with_margin(&context->params));
    PWK_TRY(pwk_unpack_spans(&from, summary, context, arena, surface));
    PWK_TRY(PWK_CHOOSE_KERNEL(context, pwk_connect_neighbours)(*surface, arena, &(pwk_step_links){0}));
    return pwk_unpack_span_lists(&from, arena, *surface);
}
