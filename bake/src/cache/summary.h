#ifndef POLYWALK_BAKE_CACHE_SUMMARY_H
#define POLYWALK_BAKE_CACHE_SUMMARY_H

#include "bake/src/base/grid.h"
#include "common/src/format/sections.h"

/* What has to be known of packed voxels before they are unpacked. */
typedef struct pwk_packed_summary {
    pwk_extent ground; /* With the walkable spans; pwk_no_extent() if there is none. */
    uint32_t span_count, span_run_count;
    size_t geometry_offset; /* Of what pieces need: the faces, or in version 1 the other spans. */
} pwk_packed_summary;

#endif
