/* Each entry starts with a number that holds its span, as the signed difference from the one before, and one
 * more bit. A zero ends a list. */
#include "bake/src/cache/span_lists.h"

#include "bake/src/erode/cuts.h"

enum {
    END_COUNT = 2 * PWK_DIRECTION_COUNT,
    MAX_BYTES_PER_ENTRY = PWK_NUMBER_BYTES + END_COUNT + 3
};

typedef struct entry {
    int64_t span;
    bool bit;
} entry;

/* ---- Packing ---- */

static void put_entry(pwk_packed_bytes *bytes, entry *last, uint32_t span, bool bit)
{
    pwk_put_varint(bytes, 2 * pwk_zigzag_encode(span - last->span) + bit + 1);
    last->span = span;
}

static void pack_step_links(const pwk_surface *surface, pwk_packed_bytes *bytes)
{
    entry last = {0};
    for (uint32_t i = 0; i < surface->step_links.count; i++) {
        const pwk_step_link link = surface->step_links.items[i];
        put_entry(bytes, &last, link.span, link.direction == PWK_NORTH);
        pwk_put_varint(bytes, link.span - link.beside);
    }
    pwk_put_varint(bytes, 0);
}

/* A byte tells which ends of the openings have moved, and only those follow. */
static void put_openings(pwk_packed_bytes *bytes, const pwk_cut *cut, const pwk_cut *whole)
{
    uint8_t *moved = &bytes->items[bytes->count++];
    *moved = 0;
    for (uint32_t end = 0; end < END_COUNT; end++) {
        const pwk_opening opening = pwk_is_open(cut, end / 2) ? cut->openings[end / 2] : (pwk_opening){0, 0};
        const uint8_t place = end % 2 ? opening.high : opening.low;
        if (place != (end % 2 ? whole->openings[0].high : 0)) {
            *moved |= (uint8_t)(1 << end);
            pwk_put_varint(bytes, place);
        }
    }
}

static void pack_cuts(const pwk_surface *surface, pwk_packed_bytes *bytes)
{
    entry last = {0};
    for (uint32_t span = 1; span < surface->span_count; span++) {
        if (surface->cut_of[span] && pwk_is_walkable(surface, span)) {
            const pwk_cut *cut = pwk_cut_of(surface, span);
            put_entry(bytes, &last, span, cut->bend_x > 0);
            put_openings(bytes, cut, &surface->cuts.items[0]);
            if (cut->bend_x > 0) {
                pwk_put_varint(bytes, cut->bend_x);
                pwk_put_varint(bytes, cut->bend_z);
            }
        }
    }
    pwk_put_varint(bytes, 0);
}

static void pack_marks(const pwk_surface *surface, pwk_packed_bytes *bytes)
{
    entry last = {0};
    for (uint32_t i = 0; i < surface->marks.count; i++) {
        put_entry(bytes, &last, surface->marks.items[i].span, surface->marks.items[i].enclosure == PWK_OPEN);
    }
    pwk_put_varint(bytes, 0);
}

pwk_status pwk_pack_span_lists(const pwk_surface *surface, pwk_arena *arena, pwk_packed_bytes *bytes)
{
    const size_t count = (size_t)surface->step_links.count + surface->cuts.count + surface->marks.count;
    PWK_TRY(PWK_RESERVE(arena, *bytes, MAX_BYTES_PER_ENTRY * count));
    pack_step_links(surface, bytes);
    pack_cuts(surface, bytes);
    pack_marks(surface, bytes);
    return PWK_OK;
}

/* ---- Reading ---- */

static inline bool read_entry(pwk_token_reader *from, entry *last)
{
    const uint64_t number = pwk_read_varint(from);
    if (number > 0) {
        *last = (entry){last->span + pwk_zigzag_decode((number - 1) / 2), (number - 1) % 2};
    }
    return number > 0;
}

static inline uint8_t read_place(pwk_token_reader *from)
{
    const uint64_t place = pwk_read_varint(from);
    return (uint8_t)PWK_MIN(place, UINT8_MAX);
}

static inline pwk_cut read_cut(pwk_token_reader *from, entry at, int32_t subdivision)
{
    pwk_cut cut = {.span = (uint32_t)at.span};
    from->is_damaged |= from->next == from->end;
    const uint8_t moved = from->next < from->end ? *from->next++ : 0;
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        cut.openings[direction].low = moved >> 2 * direction & 1 ? read_place(from) : 0;
        cut.openings[direction].high = moved >> 2 * direction & 2 ? read_place(from) : (uint8_t)subdivision;
    }
    cut.bend_x = at.bit ? read_place(from) : 0;
    cut.bend_z = at.bit ? read_place(from) : 0;
    return cut;
}

/* ---- Validating ---- */

/* Whether it is a polygon with some area. */
static bool is_sound(const pwk_cut *cut, int32_t subdivision)
{
    const pwk_cut_outline outline = pwk_outline_of_cut(cut, subdivision);
    bool is_in_cell = true;
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        is_in_cell &= cut->openings[direction].high <= subdivision;
    }
    if (cut->bend_x == 0) {
        return is_in_cell && outline.opening_count > 1;
    }
    return is_in_cell && outline.chord_count == 1 && cut->bend_x < subdivision && cut->bend_z > 0 &&
           cut->bend_z < subdivision;
}

const char *pwk_validate_span_lists(const pwk_bake_params *params, uint32_t span_count,
                                    pwk_token_reader *from)
{
    for (entry at = {0}; read_entry(from, &at);) {
        if (at.span < 1 || at.span > span_count || pwk_read_varint(from) >= (uint64_t)at.span) {
            return "a step is out of range";
        }
    }
    for (entry at = {0}, before = at; read_entry(from, &at); before = at) {
        const pwk_cut cut = read_cut(from, at, params->subdivision);
        if (at.span <= before.span || at.span > span_count || !is_sound(&cut, params->subdivision)) {
            return "a cut is out of range";
        }
    }
    for (entry at = {0}; read_entry(from, &at);) {
        if (at.span < 1 || at.span > span_count) {
            return "a mark is out of range";
        }
    }
    return NULL;
}

/* ---- Unpacking ---- */

static bool unpack_step_link(pwk_token_reader *from, entry at, pwk_surface *surface)
{
    const uint32_t span = (uint32_t)at.span;
    const pwk_step_link link = {span, span - (uint32_t)pwk_read_varint(from), at.bit ? PWK_NORTH : PWK_WEST};
    if (link.beside && pwk_is_linked(surface, link)) {
        pwk_unlink(surface, link);
        return true;
    }
    return surface->columns[link.beside] ==
               pwk_column_beside(&surface->window, surface->columns[span], link.direction) &&
           pwk_link_if_free(surface, link);
}

static bool agrees_with_neighbours(const pwk_surface *surface, const pwk_cut *cut)
{
    bool agrees = true;
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        const uint32_t beside = pwk_span_neighbour(surface, cut->span, direction);
        const pwk_opening own = cut->openings[direction];
        const pwk_opening other = pwk_cut_of(surface, beside)->openings[pwk_opposite_direction(direction)];
        agrees &= !pwk_is_walkable(surface, beside) || (own.low == other.low && own.high == other.high);
    }
    return agrees;
}

pwk_status pwk_unpack_span_lists(pwk_token_reader *from, pwk_arena *arena, pwk_surface *surface)
{
    bool fits = true;
    for (entry at = {0}; read_entry(from, &at);) {
        fits &= unpack_step_link(from, at, surface);
    }
    for (entry at = {0}; read_entry(from, &at);) {
        surface->cut_of[at.span] = surface->cuts.count;
        PWK_TRY(
            PWK_PUSH(arena, surface->cuts, read_cut(from, at, surface->window.context->params.subdivision)));
    }
    for (entry at = {0}; read_entry(from, &at);) {
        PWK_TRY(PWK_PUSH(arena, surface->marks,
                         (pwk_enclosure_mark){(uint32_t)at.span, at.bit ? PWK_OPEN : PWK_ENCLOSED}));
    }
    for (uint32_t i = 1; i < surface->cuts.count; i++) {
        fits &= agrees_with_neighbours(surface, &surface->cuts.items[i]);
    }
    return fits ? PWK_OK : PWK_ERROR_FORMAT;
}
