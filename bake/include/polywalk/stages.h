/* The stages of pwk_bake, for those who want to look at them, time them or work between them.
 *
 * pwk_plan_create cuts the level into tiles. Each tile then passes through the stages in the order below, on
 * any thread, and pwk_assemble joins the results. What a stage makes lives in the arena it was given, and
 * needs the pwk_plan and the products of the earlier stages to stay alive. A stage that lacks the result of
 * an earlier one gives PWK_ERROR_ARGUMENT.
 *
 * A "floor" in the names here is a walkable span: the top of some ground in one cell, with room for the agent
 * above it. */
#ifndef POLYWALK_STAGES_H
#define POLYWALK_STAGES_H

#include <polywalk/bake.h>
#include <polywalk/draw.h>
#include <polywalk/tiles.h>

typedef struct pwk_plan pwk_plan;         /* The bake context: the level, sorted into tiles. Read-only. */
typedef struct pwk_voxels pwk_voxels;     /* The heightfield: spans of ground and of solid. */
typedef struct pwk_surface pwk_surface;   /* The compact heightfield: walkable spans and neighbours. */
typedef struct pwk_contours pwk_contours; /* The simplified contours of each region, with its holes. */
typedef struct pwk_polygons pwk_polygons; /* The polygon mesh: convex polygons and their neighbours. */
typedef struct pwk_detail pwk_detail;     /* The detail mesh: height triangles for each polygon. */

/* Checks the input, resolves the winding, applies the slope filter and sorts triangles into tiles. The
 * level's arrays, and those that the config points to, must outlive the plan. A plan is for one agent: a
 * config with profiles or a shard is refused. */
PWK_API pwk_status pwk_plan_create(const pwk_level *level, const pwk_bake_config *config, pwk_plan **plan,
                                   pwk_error *error);
PWK_API void pwk_plan_destroy(pwk_plan *plan);

/* Tiles are numbered from 0. */
PWK_API uint32_t pwk_plan_tile_count(const pwk_plan *plan);

/* Where a tile lies. Tiles are listed by z, and then by x. */
PWK_API pwk_status pwk_plan_get_place(const pwk_plan *plan, uint32_t tile, pwk_tile_place *place);

/* Rasterizes the triangles conservatively: every cell that one passes through gets a span, in the tile and a
 * margin round it. Steep ones that are far from all ground are left out. */
PWK_API pwk_status pwk_voxelize(const pwk_plan *plan, uint32_t tile, pwk_arena *arena, pwk_voxels **voxels);

/* Finds the walkable spans by the step and headroom filters, and connects neighbours. */
PWK_API pwk_status pwk_filter_surface(const pwk_voxels *voxels, pwk_arena *arena, pwk_surface **surface);

/* Gives walkable spans the areas of the config's volumes. */
PWK_API void pwk_mark_volumes(pwk_surface *surface);

/* Erosion: takes from the spans all that is nearer than the agent's radius to a true wall, a ledge or ground
 * that is not walkable. A span of which a part is left stays walkable. It also notes which ground lies inside
 * a solid. */
PWK_API pwk_status pwk_erode(pwk_surface *surface, pwk_arena *arena);

/* Measures how far each span is from the edge of its area. */
PWK_API pwk_status pwk_build_distance_field(pwk_surface *surface, pwk_arena *arena);

/* Divides the spans by watershed into regions that have one area and never pass over themselves. */
PWK_API pwk_status pwk_build_regions(pwk_surface *surface, pwk_arena *arena);

/* Traces the regions and simplifies their contours, which never cross. */
PWK_API pwk_status pwk_build_contours(const pwk_surface *surface, pwk_arena *arena, pwk_contours **contours);

/* Divides each region into convex polygons. */
PWK_API pwk_status pwk_build_polygons(const pwk_contours *contours, pwk_arena *arena,
                                      pwk_polygons **polygons);

/* Adds triangles wherever a polygon strays from its spans' heights by more than the detail error. */
PWK_API pwk_status pwk_build_detail(const pwk_polygons *polygons, pwk_arena *arena, pwk_detail **detail);

/* A finished tile. A size of zero means that it has no polygons. */
typedef struct pwk_tile_bytes {
    const void *data;
    size_t size;
} pwk_tile_bytes;

/* Puts the tile's bytes in `arena`, which may be another than that of the earlier stages. */
PWK_API pwk_status pwk_encode_tile(const pwk_detail *detail, pwk_arena *arena, pwk_tile_bytes *bytes);

/* Joins one entry for each tile of the plan into a file, and hides small, enclosed and unseeded islands. As
 * the tiles may have been changed by hand, no later bake reuses them, and `keep_voxels` is refused. */
PWK_API pwk_status pwk_assemble(const pwk_plan *plan, const pwk_tile_bytes *tiles, pwk_baked *baked,
                                pwk_error *error);

/* ---- Reading and changing walkable spans, between pwk_filter_surface and pwk_erode ---- */

typedef struct pwk_floor {
    pwk_vec3 centre;
    pwk_area area;
    bool walkable; /* False once a stage has removed it. */
} pwk_floor;

/* Spans are numbered from 0, and include those of the tile's margin. */
PWK_API uint32_t pwk_surface_floor_count(const pwk_surface *surface);
PWK_API pwk_status pwk_surface_get_floor(const pwk_surface *surface, uint32_t index, pwk_floor *floor);

/* Neighbouring tiles share the spans of their margins, so decide by position, not by tile. A span that a
 * filter has removed stays removed. */
PWK_API pwk_status pwk_surface_set_area(pwk_surface *surface, uint32_t index, pwk_area area);

/* ---- Debug drawing, of the tile without its margin ---- */

typedef enum pwk_surface_view {
    PWK_SURFACE_AREAS,
    PWK_SURFACE_DISTANCES, /* Draws nothing before pwk_build_distance_field. */
    PWK_SURFACE_REGIONS    /* Draws nothing before pwk_build_regions. */
} pwk_surface_view;

/* Each calls the drawer for all that a stage has made, before it returns. */
PWK_API void pwk_draw_voxels(const pwk_voxels *voxels, const pwk_drawer *drawer);
PWK_API void pwk_draw_surface(const pwk_surface *surface, pwk_surface_view view, const pwk_drawer *drawer);
PWK_API void pwk_draw_contours(const pwk_contours *contours, const pwk_drawer *drawer);
PWK_API void pwk_draw_polygons(const pwk_polygons *polygons, const pwk_drawer *drawer);
PWK_API void pwk_draw_detail(const pwk_detail *detail, const pwk_drawer *drawer);

#endif
