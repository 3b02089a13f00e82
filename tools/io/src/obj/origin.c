/* The centre of a level is taken to be its median vertex on each axis. The middle of its bounds would not
 * do: one stray vertex, or a marker at zero in a survey, drags that far from everything that matters. */
#include "tools/io/src/obj/origin.h"

#include <math.h>

/* In world units. Floats at this distance lie two thousandths apart. */
#define FAR_AWAY 16384.0
#define COARSEST_STEP 100.0

typedef struct axis_view {
    pwk_point_list points;
    int axis;
} axis_view;

typedef struct census {
    size_t count;       /* Of the coordinates in the range that was asked about. */
    double least, most; /* Of all. */
} census;

static census take_census(axis_view view, double low, double high)
{
    census found = {0, HUGE_VAL, -HUGE_VAL};
    for (size_t first = 0, length = 0; first < view.points.count; first += length) {
        const pwk_level_point *points = view.points.run(view.points.user, first, &length);
        for (const pwk_level_point *point = points; point < points + length; point++) {
            const double value = view.axis == 0 ? point->x : view.axis == 1 ? point->y : point->z;
            found.count += (size_t)((value >= low) & (value < high));
            found.least = value < found.least ? value : found.least;
            found.most = value > found.most ? value : found.most;
        }
    }
    return found;
}

/* A power of ten in the level's units, so that the origin reads as a round number there. */
static double rounding_step(double scale)
{
    double step = 1;
    while (step * scale < COARSEST_STEP) {
        step *= 10;
    }
    while (step * scale > COARSEST_STEP) {
        step /= 10;
    }
    return step;
}

/* By bisection, which needs no sorted copy and few rounds, as the steps are coarse. */
static double rounded_median(axis_view view, census all, double step)
{
    double low = round(all.least / step);
    double high = round(all.most / step);
    while (low < high) {
        const double middle = floor((low + high) / 2);
        if (2 * take_census(view, -HUGE_VAL, (middle + 0.5) * step).count >= view.points.count) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low * step;
}

static double choose_on_axis(axis_view view, double scale)
{
    const double far = FAR_AWAY / scale;
    const census near = take_census(view, -far, far);
    if (2 * near.count > view.points.count || view.points.count == 0) {
        return 0; /* The usual case, settled in one pass. */
    }
    const double median = rounded_median(view, near, rounding_step(scale));
    return fabs(median) >= far ? median : 0;
}

pwk_level_point pwk_choose_origin(pwk_point_list points, double scale)
{
    return (pwk_level_point){choose_on_axis((axis_view){points, 0}, scale),
                             choose_on_axis((axis_view){points, 1}, scale),
                             choose_on_axis((axis_view){points, 2}, scale)};
}
