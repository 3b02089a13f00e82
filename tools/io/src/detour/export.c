/* Chooses the coordinates and the tiles of an export, and counts what Detour has no place for. */
#include "tools/io/src/detour/plan.h"

#include <float.h>

enum {
    MOST_POLYGONS = DETOUR_BORDER - 1, /* In one tile, like the next. */
    MOST_VERTICES = UINT16_MAX,
    NARROW_INDEX_BITS = 22, /* What a 32-bit reference has for a tile and a polygon. */
    FLAG_BITS = 12          /* Of ours, that fit above the demo's. */
};

pwk_detour_export_options pwk_detour_export_options_default(void)
{
    return (pwk_detour_export_options){.reference_bits = 32};
}

/* The origin is added back, unless floats would then be coarser than a hundredth of the agent. */
static void choose_frame(detour_plan *plan, pwk_detour_export_changes *changes)
{
    const pwk_mesh_info *info = &plan->mesh->info;
    const pwk_level_point origin = info->frame.origin;
    const double farthest =
        PWK_MAX(fabs(origin.x), PWK_MAX(fabs(origin.y), fabs(origin.z))) * info->frame.scale;
    plan->frame = (pwk_frame){.scale = info->frame.scale};
    if (farthest * (double)FLT_EPSILON > (double)info->settings.agent.height / 100) {
        changes->offset = origin;
    } else {
        plan->frame.origin =
            info->frame.up == PWK_UP_Z ? (pwk_level_point){origin.x, origin.z, -origin.y} : origin;
    }
}

static void count_losses(const pwk_mesh *mesh, pwk_detour_export_changes *changes)
{
    uint64_t areas = 0;
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        const pwk_mesh_polygon *polygon = &mesh->polygons.items[i];
        if (polygon->is_shown) {
            changes->lost_flags += polygon->flags >> FLAG_BITS != 0;
            areas |= (uint64_t)1 << polygon->area;
        }
    }
    for (uint32_t i = 0; i < mesh->links.count; i++) {
        const pwk_mesh_link *link = &mesh->links.items[i];
        if (detour_is_exported(link)) {
            changes->lost_costs += link->asked.cost != PWK_AUTOMATIC;
            changes->cut_user_ids += link->link.user_id > UINT32_MAX;
            areas |= (uint64_t)1 << link->link.area;
        }
    }
    for (uint32_t area = PWK_AREA_FIRST_USER; area <= PWK_AREA_LAST_USER; area++) {
        changes->lost_area_names += (areas >> area & 1) && mesh->is_area_named[area];
    }
}

/* ---- The size of tiles ---- */

static pwk_status try_width(detour_plan *plan, double width)
{
    pwk_arena_reset(plan->web.arena);
    *plan = (detour_plan){.mesh = plan->mesh,
                          .error = plan->error,
                          .frame = plan->frame,
                          .corner = plan->corner,
                          .width = width,
                          .web.arena = plan->web.arena};
    PWK_TRY(pwk_detour_cut(plan));
    return pwk_detour_deal(plan);
}

static bool is_too_full(const detour_plan *plan)
{
    return plan->most_polygons > MOST_POLYGONS || plan->most_vertices > MOST_VERTICES;
}

static bool lacks_bits(const detour_plan *plan, uint32_t reference_bits)
{
    return reference_bits == 32 &&
           detour_bits_for(plan->tiles.count) + detour_bits_for(plan->most_polygons) > NARROW_INDEX_BITS;
}

static pwk_point first_tile_corner(const pwk_mesh *mesh)
{
    pwk_point corner = {HUGE_VAL, HUGE_VAL};
    for (uint32_t i = 0; i < mesh->tiles.count; i++) {
        const pwk_mesh_tile *tile = &mesh->tiles.items[i];
        if (tile->bytes.header) {
            corner = (pwk_point){PWK_MIN(corner.x, tile->corner.x), PWK_MIN(corner.z, tile->corner.z)};
        }
    }
    return corner;
}

/* Starts from the mesh's own tiles. Smaller ones hold fewer polygons. Larger ones bring the ends of links
 * together, waste fewer bits of a reference, and have fewer borders to lose a portal on. */
static pwk_status choose_tiles(detour_plan *plan, uint32_t reference_bits)
{
    plan->corner = first_tile_corner(plan->mesh);
    PWK_TRY(try_width(plan, plan->mesh->info.settings.tile_size));
    if (is_too_full(plan)) {
        while (is_too_full(plan) && plan->width > 1) {
            PWK_TRY(try_width(plan, plan->width / 2));
        }
        return PWK_OK;
    }
    while (plan->far_link || plan->lost_portals + plan->false_portals > 0 ||
           lacks_bits(plan, reference_bits)) {
        PWK_TRY(try_width(plan, plan->width * 2));
        if (is_too_full(plan)) {
            return try_width(plan, plan->width / 2);
        }
    }
    return PWK_OK;
}

static pwk_status check_limits(const detour_plan *plan, uint32_t reference_bits)
{
    if (is_too_full(plan)) {
        return PWK_FAIL(plan->error, PWK_ERROR_LIMIT,
                        "one cell has %u polygons and links with %u vertices; a Detour tile holds %d and %d",
                        plan->most_polygons, plan->most_vertices, MOST_POLYGONS, MOST_VERTICES);
    }
    if (plan->far_link) {
        const pwk_level_point at = pwk_frame_to_level(&plan->mesh->info.frame, plan->far_link->link.start);
        return PWK_FAIL(
            plan->error, PWK_ERROR_LIMIT,
            "the link from (%.9g, %.9g, %.9g) is too long for Detour: it must end in the next tile, and "
            "tiles wider than %g would be too full; shorten or remove it",
            at.x, at.y, at.z, (double)detour_length_of(plan, plan->width * plan->mesh->cell_size));
    }
    if (lacks_bits(plan, reference_bits)) {
        return PWK_FAIL(
            plan->error, PWK_ERROR_LIMIT,
            "%u tiles of up to %u polygons need more than the 22 bits that Detour's 32-bit references "
            "have for them; export 64-bit references, or a region",
            plan->tiles.count, plan->most_polygons);
    }
    return PWK_OK;
}

static pwk_status export(detour_plan *plan, uint32_t reference_bits, pwk_file_bytes *bytes,
                         pwk_detour_export_changes *changes)
{
    if (reference_bits != 32 && reference_bits != 64) {
        return PWK_FAIL(plan->error, PWK_ERROR_ARGUMENT, "reference_bits is %u; it must be 32 or 64",
                        reference_bits);
    }
    if (plan->mesh->info.polygon_count == 0) {
        return PWK_FAIL(plan->error, PWK_ERROR_EMPTY, "the mesh has no polygons to export");
    }
    PWK_TRY(pwk_arena_create(NULL, &plan->web.arena));
    choose_frame(plan, changes);
    count_losses(plan->mesh, changes);
    PWK_TRY(choose_tiles(plan, reference_bits));
    PWK_TRY(check_limits(plan, reference_bits));
    changes->lost_portals = plan->lost_portals;
    changes->false_portals = plan->false_portals;
    changes->lowered_climb =
        plan->climb < detour_length_of(plan, (double)plan->mesh->info.settings.agent.max_climb);
    return pwk_detour_write(plan, reference_bits, bytes);
}

pwk_status pwk_detour_export(const pwk_mesh *mesh, const pwk_detour_export_options *options,
                             pwk_file_bytes *bytes, pwk_detour_export_changes *changes, pwk_error *error)
{
    if (bytes) {
        *bytes = (pwk_file_bytes){0};
    }
    if (!mesh || !bytes) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "mesh or bytes is NULL");
    }
    const pwk_detour_export_options chosen = options ? *options : pwk_detour_export_options_default();
    detour_plan plan = {.mesh = mesh, .error = error};
    pwk_detour_export_changes found = {0};
    const pwk_status status = export(&plan, chosen.reference_bits, bytes, &found);
    pwk_arena_destroy(plan.web.arena);
    if (changes) {
        *changes = status == PWK_OK ? found : (pwk_detour_export_changes){0};
    }
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}
