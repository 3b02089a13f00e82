/* From the bytes of a file to a live mesh. */
#include "common/src/archive.h"
#include "query/src/buckets.h"
#include "query/src/sides.h"

#include <stdio.h>

typedef struct loader {
    pwk_mesh *mesh;
    pwk_arena *scratch;
    pwk_archive archive;
    pwk_tile_set set;
} loader;

static void name_areas(pwk_mesh *mesh, const pwk_description *description)
{
    for (uint32_t area = 0; area < PWK_AREA_COUNT; area++) {
        const char *name = pwk_area_builtin_name((pwk_area)area);
        name = name ? name : description->area_names[area];
        if (name) {
            memcpy(mesh->area_names[area], name, strlen(name) + 1);
        } else {
            (void)snprintf(mesh->area_names[area], PWK_AREA_NAME_SIZE, "area_%u", area);
        }
    }
}

static pwk_status join_tiles(loader *self)
{
    pwk_mesh *mesh = self->mesh;
    const uint32_t count = self->archive.tile_count;
    const double size = mesh->info.settings.tile_size;
    pwk_tile *views;
    PWK_TRY(PWK_NEW(self->scratch, views, count));
    PWK_TRY(PWK_NEW(mesh->arena, mesh->tiles, count));
    for (uint32_t i = 0; i < count; i++) {
        views[i] = pwk_archive_tile(&self->archive, i);
    }
    PWK_TRY(pwk_join_tiles(views, count, &mesh->info.settings, self->scratch, &self->set));
    for (uint32_t i = 0; i < count; i++) {
        const pwk_tile_header *header = views[i].header;
        mesh->tiles[i] = (pwk_mesh_tile){.bytes = views[i],
                                         .corner = {header->x * size, header->z * size},
                                         .bounds = pwk_bounds_empty(),
                                         .first_polygon = self->set.first_polygons[i]};
        PWK_TRY(pwk_table_put(mesh->arena, &mesh->tile_by_place, pwk_tile_key(header->x, header->z), i));
    }
    mesh->info.tile_count = count;
    mesh->info.stored_polygon_count = pwk_tile_set_polygon_count(&self->set);
    return PWK_OK;
}

/* Numbers the islands that are not hidden, and gives the others PWK_NONE. */
static pwk_status number_islands(loader *self, const pwk_islands *islands, uint32_t **numbers)
{
    pwk_mesh_info *info = &self->mesh->info;
    PWK_TRY(PWK_NEW_ZEROED(self->scratch, *numbers, islands->count));
    for (uint32_t tile = 0; tile < self->set.tile_count; tile++) {
        for (uint32_t polygon = 0; polygon < self->set.tiles[tile].header->polygon_count; polygon++) {
            if (pwk_archive_hides(&self->archive, tile, polygon)) {
                (*numbers)[islands->of_polygon[self->set.first_polygons[tile] + polygon]] = PWK_NONE;
            }
        }
    }
    for (uint32_t island = 0; island < islands->count; island++) {
        if ((*numbers)[island] != PWK_NONE) {
            (*numbers)[island] = info->island_count++;
            info->plan_area += islands->areas[island] * self->mesh->cell_size * self->mesh->cell_size;
        }
    }
    return PWK_OK;
}

static void describe_polygon(pwk_mesh *mesh, uint32_t tile_index, uint32_t polygon, uint32_t island)
{
    pwk_mesh_tile *tile = &mesh->tiles[tile_index];
    const pwk_face face = pwk_tile_face(&tile->bytes, polygon - tile->first_polygon);
    pwk_bounds bounds = pwk_face_bounds(&face);
    bounds.min =
        (pwk_vec3){bounds.min.x + (float)tile->corner.x, bounds.min.y, bounds.min.z + (float)tile->corner.z};
    bounds.max =
        (pwk_vec3){bounds.max.x + (float)tile->corner.x, bounds.max.y, bounds.max.z + (float)tile->corner.z};
    mesh->polygons[polygon] =
        (pwk_mesh_polygon){.first_link_end = PWK_NONE,
                           .way_out = PWK_NONE,
                           .tile = tile_index,
                           .island = island,
                           .bounds = bounds,
                           .area = tile->bytes.polygons[polygon - tile->first_polygon].area};
    mesh->area_before[polygon + 1] =
        mesh->area_before[polygon] + (island == PWK_NONE ? 0 : pwk_face_area(&face));
    if (island != PWK_NONE) {
        mesh->info.polygon_count++;
        mesh->used_areas |= (uint64_t)1 << mesh->polygons[polygon].area;
        pwk_bounds_add(&tile->bounds, bounds.min);
        pwk_bounds_add(&tile->bounds, bounds.max);
        pwk_bounds_add(&mesh->info.bounds, pwk_to_world(mesh, pwk_plan_of(bounds.min), (double)bounds.min.y));
        pwk_bounds_add(&mesh->info.bounds, pwk_to_world(mesh, pwk_plan_of(bounds.max), (double)bounds.max.y));
    }
}

static pwk_status describe_polygons(loader *self)
{
    pwk_mesh *mesh = self->mesh;
    pwk_islands islands;
    uint32_t *numbers;
    PWK_TRY(pwk_find_islands(&self->set, self->scratch, &islands));
    PWK_TRY(number_islands(self, &islands, &numbers));
    PWK_TRY(PWK_NEW(mesh->arena, mesh->polygons, mesh->info.stored_polygon_count));
    PWK_TRY(PWK_NEW_ZEROED(mesh->arena, mesh->area_before, (size_t)mesh->info.stored_polygon_count + 1));
    PWK_TRY(PWK_NEW(mesh->arena, mesh->component_of_island, mesh->info.island_count));
    mesh->info.bounds = mesh->info.island_count ? pwk_bounds_empty() : mesh->info.bounds;
    for (uint32_t tile = 0; tile < mesh->info.tile_count; tile++) {
        for (uint32_t polygon = self->set.first_polygons[tile]; polygon < self->set.first_polygons[tile + 1];
             polygon++) {
            describe_polygon(mesh, tile, polygon, numbers[islands.of_polygon[polygon]]);
        }
        PWK_TRY(pwk_fill_buckets(mesh, &mesh->tiles[tile]));
    }
    return PWK_OK;
}

static double tolerance_of(const pwk_mesh *mesh)
{
    const pwk_bounds *bounds = &mesh->info.bounds;
    const float reach = PWK_MAX(-bounds->min.x, bounds->max.x) + PWK_MAX(-bounds->min.z, bounds->max.z);
    return 1e-4 + (double)reach / mesh->cell_size / (1 << 23);
}

static pwk_status build_web(loader *self, pwk_error *error)
{
    pwk_status status = join_tiles(self);
    status = status == PWK_OK ? describe_polygons(self) : status;
    status = status == PWK_OK ? pwk_build_sides(self->mesh, &self->set, self->scratch) : status;
    if (status == PWK_ERROR_LIMIT) {
        return PWK_FAIL(error, status, "the mesh has more than the limit of %d polygon edges", PWK_MAX_SIDES);
    }
    return status == PWK_ERROR_FORMAT ? PWK_FAIL(error, status, "the mesh is damaged: two portals overlap")
                                      : status;
}

static pwk_status attach_links(loader *self, pwk_error *error)
{
    for (uint32_t i = 0, index; i < self->archive.link_count; i++) {
        const pwk_link link = pwk_archive_link(&self->archive, i);
        const pwk_status status = pwk_attach_link(self->mesh, &link, &index, error);
        PWK_TRY(status == PWK_OFF_MESH ? PWK_OK : status);
    }
    pwk_survey_links(self->mesh);
    return PWK_OK;
}

static pwk_status load(loader *self, const void *data, size_t size, const pwk_load_options *options,
                       pwk_error *error)
{
    pwk_mesh *mesh = self->mesh;
    if (!options->borrow) {
        uint8_t *copy;
        PWK_TRY(PWK_NEW(mesh->arena, copy, size));
        data = memcpy(copy, data, size);
    }
    PWK_TRY(pwk_archive_open(data, size, options->profile, &self->archive, error));
    mesh->info = (pwk_mesh_info){.settings = self->archive.description.settings,
                                 .frame = self->archive.description.frame,
                                 .byte_count = size};
    mesh->cell_size = (double)mesh->info.settings.cell_size;
    mesh->cells_per_unit = 1 / mesh->cell_size;
    mesh->tiles_per_cell = 1.0 / mesh->info.settings.tile_size;
    name_areas(mesh, &self->archive.description);

    mesh->grid_offset = self->archive.description.grid_offset;
    PWK_TRY(build_web(self, error));
    mesh->tolerance = tolerance_of(mesh);
    PWK_TRY(pwk_analyse_mesh(mesh, self->scratch));
    PWK_TRY(attach_links(self, error));
    return pwk_mesh_update_tables(mesh);
}

static pwk_status create_mesh(const pwk_allocator *allocator, pwk_mesh **mesh)
{
    pwk_arena *arena;
    PWK_TRY(pwk_arena_create(allocator, &arena));
    if (PWK_NEW_ZEROED(arena, *mesh, 1) != PWK_OK) {
        pwk_arena_destroy(arena);
        return PWK_ERROR_MEMORY;
    }
    (*mesh)->arena = arena;
    (*mesh)->allocator = *allocator;
    (*mesh)->first_unused_link = PWK_NONE;
    return PWK_OK;
}

pwk_status pwk_mesh_load(const void *data, size_t size, const pwk_load_options *options, pwk_mesh **mesh,
                         pwk_error *error)
{
    const pwk_load_options chosen = options ? *options : pwk_load_options_default();
    if (!data || !mesh || !pwk_allocator_is_valid(&chosen.allocator)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "data or mesh is NULL, or the allocator lacks one function");
    }
    loader self = {0};
    pwk_status status = create_mesh(&chosen.allocator, &self.mesh);
    status = status == PWK_OK ? pwk_arena_create(&chosen.allocator, &self.scratch) : status;
    status = status == PWK_OK ? load(&self, data, size, &chosen, error) : status;
    pwk_arena_destroy(self.scratch);
    if (status != PWK_OK) {
        pwk_mesh_destroy(self.mesh);
    }
    *mesh = status == PWK_OK ? self.mesh : NULL;
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

void pwk_mesh_destroy(pwk_mesh *mesh)
{
    if (mesh) {
        pwk_arena_destroy(mesh->arena);
    }
}
