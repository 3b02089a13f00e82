/* Cuts the edges and faces of a web. */
#include "bake/src/import/web.h"

/* A diagonal whose clearance is less than this share of its length leaves a sliver. */
#define SLIVER 1e-3

pwk_status pwk_web_add_face(pwk_web *web, const uint32_t *points, uint32_t count, uint32_t source)
{
    const uint32_t first = web->edges.count;
    for (uint32_t i = 0; i < count; i++) {
        const pwk_web_edge edge = {points[i], first + (i + 1) % count, PWK_NONE, web->faces.count, false};
        PWK_TRY(PWK_PUSH(web->arena, web->edges, edge));
    }
    return PWK_PUSH(web->arena, web->faces, (pwk_web_face){first, source, PWK_NONE});
}

pwk_status pwk_web_visit(pwk_web *web, uint32_t face)
{
    uint32_t edge = web->faces.items[face].edge;
    web->ring.count = 0;
    do {
        PWK_TRY(PWK_PUSH(web->arena, web->ring, edge));
        edge = web->edges.items[edge].next;
    } while (edge != web->ring.items[0]);
    return PWK_OK;
}

/* There must be room. */
static uint32_t add_second_part(pwk_web *web, uint32_t edge, uint32_t point)
{
    pwk_web_edge *edges = web->edges.items;
    const uint32_t part = web->edges.count++;
    edges[part] = edges[edge];
    edges[part].point = point;
    edges[edge].next = part;
    return part;
}

pwk_status pwk_web_split_edge(pwk_web *web, uint32_t edge, uint32_t point)
{
    PWK_TRY(PWK_RESERVE(web->arena, web->edges, 2));
    const uint32_t twin = web->edges.items[edge].twin;
    const uint32_t part = add_second_part(web, edge, point);
    if (twin != PWK_NONE) {
        web->edges.items[edge].twin = add_second_part(web, twin, point);
        web->edges.items[twin].twin = part;
    }
    return PWK_OK;
}

/* Gives a face the edges from `first` up to `end`, and closes it with a new one. There must be room. */
static void close_piece(pwk_web *web, uint32_t face, uint32_t first, uint32_t end, uint32_t twin)
{
    pwk_web_edge *edges = web->edges.items;
    uint32_t last = first;
    for (uint32_t edge = first; edge != end; edge = edges[edge].next) {
        edges[edge].face = face;
        last = edge;
    }
    edges[last].next = web->edges.count;
    edges[web->edges.count++] = (pwk_web_edge){edges[end].point, first, twin, face, true};
    web->faces.items[face].edge = first;
}

pwk_status pwk_web_split_face(pwk_web *web, uint32_t edge, uint32_t other_edge)
{
    const uint32_t face = web->edges.items[edge].face;
    const uint32_t piece = web->faces.count;
    const uint32_t diagonal = web->edges.count;
    PWK_TRY(PWK_RESERVE(web->arena, web->edges, 2));
    PWK_TRY(PWK_PUSH(web->arena, web->faces, web->faces.items[face]));
    web->faces.items[face].sibling = piece;
    close_piece(web, face, edge, other_edge, diagonal + 1);
    close_piece(web, piece, other_edge, edge, diagonal);
    return PWK_OK;
}

/* ---- Diagonals of the ring ---- */

typedef struct diagonal {
    uint32_t from, to; /* Places in the ring. */
    double clearance;  /* From the other corners, as a share of its length. Zero if it is no diagonal. */
} diagonal;

static double turn_at(const pwk_web *web, uint32_t place)
{
    return pwk_turn(pwk_web_corner(web, place + web->ring.count - 1), pwk_web_corner(web, place),
                    pwk_web_corner(web, place + 1));
}

static bool leads_inward(const pwk_web *web, uint32_t place, pwk_point target)
{
    const pwk_point corner = pwk_web_corner(web, place);
    const bool before = pwk_turn(pwk_web_corner(web, place + web->ring.count - 1), corner, target) > 0;
    const bool after = pwk_turn(corner, pwk_web_corner(web, place + 1), target) > 0;
    return turn_at(web, place) >= 0 ? before && after : before || after;
}

static double clearance_of(const pwk_web *web, uint32_t from, uint32_t to)
{
    const pwk_point a = pwk_web_corner(web, from);
    const pwk_point b = pwk_web_corner(web, to);
    if (!leads_inward(web, from, b) || !leads_inward(web, to, a)) {
        return 0;
    }
    double least = HUGE_VAL;
    for (uint32_t place = 0; place < web->ring.count; place++) {
        const pwk_point c = pwk_web_corner(web, place);
        const pwk_point d = pwk_web_corner(web, place + 1);
        if (pwk_turn(a, b, c) * pwk_turn(a, b, d) < 0 && pwk_turn(c, d, a) * pwk_turn(c, d, b) < 0) {
            return 0;
        }
        if (place != from && place != to) {
            least = PWK_MIN(least, pwk_distance_squared(c, pwk_nearest_on_segment(c, a, b)));
        }
    }
    return sqrt(least / pwk_distance_squared(a, b));
}

static void consider(const pwk_web *web, uint32_t from, uint32_t span, diagonal *best)
{
    const uint32_t to = (from + span) % web->ring.count;
    const double clearance = clearance_of(web, from, to);
    if (clearance > best->clearance) {
        *best = (diagonal){from, to, clearance};
    }
}

static pwk_status cut_along(pwk_web *web, diagonal cut)
{
    return cut.clearance > 0 ? pwk_web_split_face(web, web->ring.items[cut.from], web->ring.items[cut.to])
                             : PWK_ERROR_FORMAT;
}

/* The test that a tile must pass. */
static bool is_convex(const pwk_web *web)
{
    bool has_area = false;
    for (uint32_t edge = 0; edge < web->ring.count; edge++) {
        const pwk_point start = pwk_web_corner(web, edge);
        const pwk_point end = pwk_web_corner(web, edge + 1);
        for (uint32_t place = 0; place < web->ring.count; place++) {
            const pwk_point corner = pwk_web_corner(web, place);
            if (pwk_turn(start, end, corner) < 0 || (place != edge && pwk_point_equals(start, corner))) {
                return false;
            }
            has_area |= pwk_turn(start, end, corner) > 0;
        }
    }
    return has_area;
}

pwk_status pwk_web_make_convex(pwk_web *web, uint32_t face)
{
    PWK_TRY(pwk_web_visit(web, face));
    while (!is_convex(web)) {
        uint32_t dent = 0;
        while (dent < web->ring.count && turn_at(web, dent) >= 0) {
            dent++;
        }
        diagonal best = {0};
        for (uint32_t span = 2; dent < web->ring.count && span + 2 <= web->ring.count; span++) {
            consider(web, dent, span, &best);
        }
        PWK_TRY(cut_along(web, best));
        PWK_TRY(pwk_web_visit(web, face));
    }
    return PWK_OK;
}

pwk_status pwk_web_limit_corners(pwk_web *web, uint32_t face, uint32_t most)
{
    PWK_TRY(pwk_web_visit(web, face));
    if (web->ring.count <= most) {
        return PWK_OK;
    }
    /* Pieces as full as may be come first, as that makes for the fewest. */
    diagonal best = {0};
    for (uint32_t span = PWK_MIN(most - 1, web->ring.count / 2); span >= 2 && best.clearance < SLIVER;
         span--) {
        for (uint32_t from = 0; from < web->ring.count; from++) {
            consider(web, from, span, &best);
        }
    }
    return cut_along(web, best);
}
