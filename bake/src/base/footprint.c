#include "bake/src/base/footprint.h"

typedef struct extent {
    double low, high;
} extent;

static void widen(extent *self, double middle, double by)
{
    self->low = PWK_MIN(self->low, middle - by);
    self->high = PWK_MAX(self->high, middle + by);
}

static int32_t cell_at(double coordinate)
{
    return pwk_round_down(pwk_clamp_real(coordinate, -2.0 * PWK_GRID_LIMIT, 2.0 * PWK_GRID_LIMIT));
}

static int32_t first_cell(extent range)
{
    return cell_at(range.low + PWK_GRAZE);
}

static int32_t last_cell(extent range)
{
    return pwk_max(cell_at(range.high - PWK_GRAZE), first_cell(range));
}

pwk_footprint pwk_footprint_of(const pwk_grid_segment *segments, uint32_t count, double radius)
{
    extent x = {HUGE_VAL, -HUGE_VAL};
    extent z = x;
    for (uint32_t i = 0; i < count; i++) {
        widen(&x, segments[i].a.x, radius);
        widen(&x, segments[i].b.x, radius);
        widen(&z, segments[i].a.z, radius);
        widen(&z, segments[i].b.z, radius);
    }
    return (pwk_footprint){
        segments, count, radius, {first_cell(x), first_cell(z), last_cell(x), last_cell(z)}};
}

static void add_disc(extent *across, extent strip, pwk_point centre, double radius)
{
    const double away = centre.z - pwk_clamp_real(centre.z, strip.low, strip.high);
    if (fabs(away) <= radius) {
        widen(across, centre.x, sqrt(radius * radius - away * away));
    }
}

static void add_segment(extent *across, extent strip, pwk_point a, pwk_point b)
{
    if (PWK_MAX(a.z, b.z) < strip.low || PWK_MIN(a.z, b.z) > strip.high) {
        return;
    }
    if (a.z == b.z) {
        widen(across, a.x, 0);
        widen(across, b.x, 0);
        return;
    }
    /* Measured from the end nearer the origin. The other may be so far away that its rounding error exceeds
     * the grid. */
    const pwk_point start = fabs(a.x) + fabs(a.z) < fabs(b.x) + fabs(b.z) ? a : b;
    const double slope = (b.x - a.x) / (b.z - a.z);
    widen(across, start.x + slope * (pwk_clamp_real(a.z, strip.low, strip.high) - start.z), 0);
    widen(across, start.x + slope * (pwk_clamp_real(b.z, strip.low, strip.high) - start.z), 0);
}

static void add_capsule(extent *across, extent strip, pwk_grid_segment core, double radius)
{
    add_disc(across, strip, core.a, radius);
    add_disc(across, strip, core.b, radius);
    const double length = pwk_distance(core.a, core.b);
    if (length > 0) {
        const pwk_point aside = {(core.b.z - core.a.z) / length * radius,
                                 (core.a.x - core.b.x) / length * radius};
        const pwk_point back = {-aside.x, -aside.z};
        add_segment(across, strip, pwk_point_minus(core.a, aside), pwk_point_minus(core.b, aside));
        add_segment(across, strip, pwk_point_minus(core.a, back), pwk_point_minus(core.b, back));
    }
}

pwk_rectangle pwk_footprint_rows(const pwk_footprint *footprint, int32_t first_z, int32_t last_z)
{
    const pwk_rectangle all = footprint->cells;
    if (first_z > all.last_z || last_z < all.first_z) {
        return pwk_no_rectangle();
    }
    /* The outermost rows also take what only grazes the rows beyond them. */
    const extent strip = {first_z > all.first_z ? first_z : -HUGE_VAL,
                          last_z < all.last_z ? last_z + 1 : HUGE_VAL};
    extent across = {HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < footprint->segment_count; i++) {
        const pwk_grid_segment segment = footprint->segments[i];
        if (footprint->radius > 0) {
            add_capsule(&across, strip, segment, footprint->radius);
        } else {
            add_segment(&across, strip, segment.a, segment.b);
        }
    }
    if (across.low > across.high) {
        return pwk_no_rectangle();
    }
    return (pwk_rectangle){pwk_min(first_cell(across), all.last_x), pwk_max(first_z, all.first_z),
                           pwk_min(last_cell(across), all.last_x), pwk_min(last_z, all.last_z)};
}
