/* The corners that a disc could touch as it follows a path. */
#ifndef POLYWALK_QUERY_PATH_PEGS_H
#define POLYWALK_QUERY_PATH_PEGS_H

#include "query/src/query.h"

/* Fills in the pegs of the query's string, for a tightened route and its bends. */
pwk_status pwk_find_pegs(pwk_query *query, const pwk_mesh_filter *filter, const pwk_route *route);

#endif
