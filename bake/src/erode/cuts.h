/* The shape of a span's cell after erosion, on the lattice. */
#ifndef POLYWALK_BAKE_ERODE_CUTS_H
#define POLYWALK_BAKE_ERODE_CUTS_H

#include "bake/src/filter/compact_heightfield.h"

/* For a walkable span. */
static inline const pwk_cut *pwk_cut_of(const pwk_surface *surface, uint32_t span)
{
    return &surface->cuts.items[surface->cut_of[span]];
}

static inline bool pwk_is_open(const pwk_cut *cut, uint32_t direction)
{
    return cut->openings[direction].low < cut->openings[direction].high;
}

static inline bool pwk_is_whole(const pwk_cut *cut, uint32_t direction, int32_t subdivision)
{
    return cut->openings[direction].low == 0 && cut->openings[direction].high == subdivision;
}

/* Counter-clockwise; it is `direction` itself if no other edge is open. */
static inline uint32_t pwk_next_opening(const pwk_cut *cut, uint32_t direction)
{
    do {
        direction = pwk_rotate_ccw(direction);
    } while (!pwk_is_open(cut, direction));
    return direction;
}

/* An end of an opening, from the cell's north-western corner. Its start comes first, counter-clockwise. */
static inline pwk_lattice_point pwk_opening_point(const pwk_cut *cut, uint32_t direction, bool is_end,
                                                  int32_t subdivision)
{
    const pwk_opening opening = cut->openings[direction];
    const int32_t along = is_end == (direction <= PWK_SOUTH) ? opening.high : opening.low;
    const int32_t across = direction == PWK_SOUTH || direction == PWK_EAST ? subdivision : 0;
    return direction % 2 ? (pwk_lattice_point){along, across} : (pwk_lattice_point){across, along};
}

/* Whether wall lies between the end of an opening and the start of the next. */
static inline bool pwk_has_chord_after(const pwk_cut *cut, uint32_t direction, int32_t subdivision)
{
    return !pwk_lattice_equals(pwk_opening_point(cut, direction, true, subdivision),
                               pwk_opening_point(cut, pwk_next_opening(cut, direction), false, subdivision));
}

typedef struct pwk_cut_outline {
    uint32_t opening_count, chord_count;
    uint32_t before_chord; /* The opening that one of the chords follows. */
} pwk_cut_outline;

static inline pwk_cut_outline pwk_outline_of_cut(const pwk_cut *cut, int32_t subdivision)
{
    pwk_cut_outline outline = {0};
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        outline.opening_count += pwk_is_open(cut, direction);
        if (pwk_is_open(cut, direction) && pwk_has_chord_after(cut, direction, subdivision)) {
            outline.chord_count++;
            outline.before_chord = direction;
        }
    }
    return outline;
}

#endif
