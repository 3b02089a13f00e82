/* The nearest point at which a disc fits. */
#ifndef POLYWALK_QUERY_CLEARANCE_FIT_H
#define POLYWALK_QUERY_CLEARANCE_FIT_H

#include "query/src/clearance/disc.h"
#include "query/src/mesh/route.h"

typedef PWK_ARRAY(pwk_point) pwk_plan_points;

typedef struct pwk_fitter {
    pwk_disc_probe probe;
    PWK_ARRAY(pwk_line_segment) walls, lines;
    pwk_plan_points centres, candidates;
    pwk_keys queue;
    pwk_plan_points outline; /* Convex and counter-clockwise. */

    /* For searches that try one polygon after another. */
    pwk_marks tried;
    pwk_crossing_tree tree;
    pwk_keys open;
} pwk_fitter;

/* A search for the fitting point nearest to `target`. Each find lowers `reach` to its own distance. */
typedef struct pwk_fit {
    pwk_point target;
    double reach;
    pwk_point at;
    uint32_t polygon; /* PWK_NONE until there is a find. */
} pwk_fit;

/* Looks among the points that a straight line leads to from the route's start, which is the target or the
 * ground nearest to it, and no more than the disc's diameter away. Fills in the rest of the route, whose
 * end's polygon is PWK_NONE if there is none. */
pwk_status pwk_fit_nearby(pwk_fitter *fitter, const pwk_mesh_filter *filter, pwk_point target,
                          pwk_route *route);

/* Looks within the fitter's outline, which is a part of the polygon. */
pwk_status pwk_fit_in_outline(pwk_fitter *fitter, const pwk_mesh_filter *filter, uint32_t polygon,
                              pwk_fit *fit);

pwk_status pwk_fit_in_polygon(pwk_fitter *fitter, const pwk_mesh_filter *filter, uint32_t polygon,
                              pwk_fit *fit);

/* Like pwk_fit_nearby for the start itself, but failing that, it goes as far as the ground does. The start
 * may be on forbidden ground. */
pwk_status pwk_lead_out(pwk_fitter *fitter, const pwk_mesh_filter *filter, pwk_route *route);

#endif
