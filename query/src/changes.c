/* What a game can change at run time: polygons' flags, and off-mesh links. */
#include "common/src/sets.h"
#include "common/src/settings.h"
#include "query/src/snap.h"

uint64_t pwk_mesh_revision(const pwk_mesh *mesh)
{
    return mesh ? mesh->revision : 0;
}

pwk_status pwk_mesh_set_flags(pwk_mesh *mesh, pwk_polygon_id polygon, uint32_t flags)
{
    uint32_t at;
    PWK_TRY(mesh ? pwk_polygon_of(mesh, polygon, &at) : PWK_ERROR_ARGUMENT);
    const uint32_t old = mesh->polygons[at].flags;
    mesh->polygons[at].flags = flags;
    mesh->revision += flags != old;
    mesh->used_flags = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        mesh->flag_counts[bit] += (flags >> bit & 1) - (old >> bit & 1);
        mesh->used_flags |= (uint32_t)(mesh->flag_counts[bit] > 0) << bit;
    }
    return PWK_OK;
}

static void count_link(pwk_mesh *mesh, const pwk_mesh_link *link)
{
    mesh->link_areas |= (uint64_t)1 << link->link.area;
    mesh->one_way_count += !link->link.two_way;
    mesh->teleporter_count +=
        (double)link->link.cost < pwk_distance(link->ends[0].at, link->ends[1].at) * mesh->cell_size;
    pwk_sets_join(mesh->component_of_island, mesh->polygons[link->ends[0].polygon].island,
                  mesh->polygons[link->ends[1].polygon].island);
}

/* A root is the lowest of its set, so one pass in order leaves each island pointing straight at it. */
static void flatten_components(pwk_mesh *mesh)
{
    uint32_t *components = mesh->component_of_island;
    for (uint32_t island = 0; island < mesh->info.island_count; island++) {
        components[island] = components[components[island]];
    }
}

void pwk_survey_links(pwk_mesh *mesh)
{
    mesh->link_areas = 0;
    mesh->one_way_count = mesh->teleporter_count = 0;
    for (uint32_t island = 0; island < mesh->info.island_count; island++) {
        mesh->component_of_island[island] = island;
    }
    for (uint32_t i = 0; i < mesh->links.count; i++) {
        if (mesh->links.items[i].is_enabled) {
            count_link(mesh, &mesh->links.items[i]);
        }
    }
    flatten_components(mesh);
}

static pwk_status snap_ends(const pwk_mesh *mesh, pwk_mesh_link *link, pwk_error *error)
{
    const double height = (double)mesh->info.settings.agent.height;
    const pwk_snap_rules rules = {.sideways = height, .up = 2 * height, .down = 2 * height};
    pwk_vec3 *points[2] = {&link->link.start, &link->link.end};
    for (uint32_t end = 0; end < 2; end++) {
        const pwk_spot spot = pwk_snap(mesh, *points[end], &rules);
        if (spot.polygon == PWK_NONE) {
            return PWK_FAIL(error, PWK_OFF_MESH,
                            "the link's %s has no ground within %g sideways and %g up or down",
                            end ? "end" : "start", rules.sideways, rules.up);
        }
        link->ends[end] = pwk_moved_inward(mesh, spot, PWK_HAIR);
        *points[end] = pwk_location_of(mesh, spot).point;
    }
    if (link->link.cost == PWK_AUTOMATIC) {
        /* Rounded up, or it could seem a teleporter. */
        const double across = pwk_distance(link->ends[0].at, link->ends[1].at) * mesh->cell_size;
        const double rise = link->ends[1].y - link->ends[0].y;
        link->link.cost = (float)(sqrt(across * across + rise * rise) * (1 + 1.0 / (1 << 23)));
    }
    return PWK_OK;
}

/* No polygon on the way out from a link is a dead end. */
static void open_dead_ends(pwk_mesh *mesh, uint32_t polygon)
{
    for (uint32_t side; (side = mesh->polygons[polygon].way_out) != PWK_NONE;
         polygon = mesh->sides.items[side].neighbour) {
        mesh->polygons[polygon].way_out = PWK_NONE;
        mesh->sides.items[mesh->sides.items[side].twin].enters_dead_end = false;
    }
}

static pwk_status take_unused_link(pwk_mesh *mesh, uint32_t *index, pwk_error *error)
{
    *index = mesh->first_unused_link;
    if (*index != PWK_NONE) {
        mesh->first_unused_link = mesh->links.items[*index].next_ends[0];
        return PWK_OK;
    }
    *index = mesh->links.count;
    if (*index == PWK_MAX_LINKS) {
        return PWK_FAIL(error, PWK_ERROR_LIMIT, "the mesh has the limit of %d links", PWK_MAX_LINKS);
    }
    return PWK_PUSH(mesh->arena, mesh->links, (pwk_mesh_link){0}) == PWK_OK ? PWK_OK : PWK_FAIL_MEMORY(error);
}

pwk_status pwk_attach_link(pwk_mesh *mesh, const pwk_link *link, uint32_t *index, pwk_error *error)
{
    pwk_mesh_link made = {.link = *link, .is_enabled = true};
    PWK_TRY(pwk_check_link(link, error));
    PWK_TRY(snap_ends(mesh, &made, error));
    PWK_TRY(take_unused_link(mesh, index, error));
    made.generation = mesh->links.items[*index].generation + 1;
    for (uint32_t end = 0; end < 2; end++) {
        pwk_mesh_polygon *polygon = &mesh->polygons[made.ends[end].polygon];
        made.next_ends[end] = polygon->first_link_end;
        polygon->first_link_end = 2 * *index + end;
        open_dead_ends(mesh, made.ends[end].polygon);
    }
    mesh->links.items[*index] = made;
    mesh->info.link_count++;
    mesh->has_landmarks = false;
    return PWK_OK;
}

pwk_status pwk_mesh_add_link(pwk_mesh *mesh, const pwk_link *link, pwk_link_id *id, pwk_error *error)
{
    uint32_t index;
    if (!mesh || !link) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "mesh or link is NULL");
    }
    PWK_TRY(pwk_attach_link(mesh, link, &index, error));
    count_link(mesh, &mesh->links.items[index]);
    flatten_components(mesh);
    mesh->revision++;
    if (id) {
        *id = pwk_link_id_of(mesh, index);
    }
    return PWK_OK;
}

static bool is_in_use(const pwk_mesh *mesh, uint32_t index)
{
    return mesh->links.items[index].generation % 2 == 1;
}

static pwk_status find_link(const pwk_mesh *mesh, pwk_link_id id, uint32_t *index)
{
    *index = pwk_key_index(id.value);
    if (!mesh) {
        return PWK_ERROR_ARGUMENT;
    }
    const bool exists = *index < mesh->links.count && is_in_use(mesh, *index) &&
                        pwk_link_id_of(mesh, *index).value == id.value;
    return exists ? PWK_OK : PWK_ERROR_STALE_ID;
}

pwk_status pwk_mesh_enable_link(pwk_mesh *mesh, pwk_link_id link, bool enabled)
{
    uint32_t index;
    PWK_TRY(find_link(mesh, link, &index));
    if (mesh->links.items[index].is_enabled != enabled) {
        mesh->links.items[index].is_enabled = enabled;
        mesh->revision++;
        pwk_survey_links(mesh);
    }
    return PWK_OK;
}

pwk_status pwk_mesh_remove_link(pwk_mesh *mesh, pwk_link_id link)
{
    PWK_TRY(pwk_mesh_enable_link(mesh, link, false));
    const uint32_t index = pwk_key_index(link.value);
    for (uint32_t end = 2 * index; end < 2 * index + 2; end++) {
        uint32_t *pointer = &mesh->polygons[pwk_link_end(mesh, end)->polygon].first_link_end;
        while (*pointer != end) {
            pointer = &mesh->links.items[*pointer / 2].next_ends[*pointer % 2];
        }
        *pointer = pwk_next_link_end(mesh, end);
    }
    mesh->links.items[index].generation++;
    mesh->links.items[index].next_ends[0] = mesh->first_unused_link;
    mesh->first_unused_link = index;
    mesh->info.link_count--;
    return PWK_OK;
}

pwk_link_id pwk_mesh_next_link(const pwk_mesh *mesh, pwk_link_id previous)
{
    for (uint64_t index = previous.value ? (uint64_t)pwk_key_index(previous.value) + 1 : 0;
         mesh && index < mesh->links.count; index++) {
        if (is_in_use(mesh, (uint32_t)index)) {
            return pwk_link_id_of(mesh, (uint32_t)index);
        }
    }
    return (pwk_link_id){0};
}

pwk_status pwk_mesh_get_link(const pwk_mesh *mesh, pwk_link_id link, pwk_link_info *info)
{
    uint32_t index;
    PWK_TRY(info ? find_link(mesh, link, &index) : PWK_ERROR_ARGUMENT);
    const pwk_mesh_link *own = &mesh->links.items[index];
    *info = (pwk_link_info){own->link, pwk_id_of(own->ends[0].polygon), pwk_id_of(own->ends[1].polygon),
                            own->is_enabled};
    return PWK_OK;
}
