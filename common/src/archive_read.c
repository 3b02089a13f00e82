/* Opening a file: nothing in it is used before it has been checked. */
#include "common/src/archive.h"

#include "common/src/checksum.h"
#include "common/src/settings.h"

#include <inttypes.h>

#define DAMAGED(error, ...) PWK_FAIL(error, PWK_ERROR_FORMAT, "the mesh is damaged: " __VA_ARGS__)

typedef struct span {
    const void *data;
    size_t size;
} span;

typedef struct known_sections {
    span settings, areas, links, directory, hidden, tiles;
} known_sections;

bool pwk_format_recognise(const void *data, size_t size)
{
    return data && size >= 4 && memcmp(data, PWK_ARCHIVE_MAGIC, 4) == 0;
}

static pwk_status check_header(const void *data, size_t size, pwk_error *error)
{
    const pwk_archive_header *header = data;
    if (!pwk_format_recognise(data, size)) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT, "this is not a Polywalk mesh; bake a level to get one");
    }
    if ((uintptr_t)data % 8 != 0) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "the bytes of a mesh must be aligned to 8 to be used in place");
    }
    if (size < sizeof *header) {
        return DAMAGED(error, "it is cut short within its header");
    }
    if (memcmp(header->magic, PWK_ARCHIVE_MAGIC, sizeof header->magic) != 0) {
        return DAMAGED(error, "its first bytes are altered, as by a transfer in text mode");
    }
    if (header->version > PWK_FORMAT_VERSION) {
        return PWK_FAIL(error, PWK_ERROR_VERSION,
                        "the mesh has format version %u; this release reads up to %d", header->version,
                        PWK_FORMAT_VERSION);
    }
    if (header->size != size) {
        return DAMAGED(error, "it is %s, with %zu bytes instead of %" PRIu64,
                       size < header->size ? "cut short" : "too long", size, header->size);
    }
    if (header->version == 0 || header->section_count > (size - sizeof *header) / sizeof(pwk_section) ||
        header->checksum != pwk_archive_header_checksum(header)) {
        return DAMAGED(error, "the checksum of its header does not match");
    }
    return PWK_OK;
}

static span *slot_for(known_sections *known, uint32_t tag)
{
    switch (tag) {
    case PWK_SECTION_SETTINGS:
        return &known->settings;
    case PWK_SECTION_AREAS:
        return &known->areas;
    case PWK_SECTION_LINKS:
        return &known->links;
    case PWK_SECTION_DIRECTORY:
        return &known->directory;
    case PWK_SECTION_HIDDEN:
        return &known->hidden;
    case PWK_SECTION_TILES:
        return &known->tiles;
    default:
        return NULL;
    }
}

/* Sections follow each other without gaps, so every byte is under a checksum. */
static pwk_status find_sections(const pwk_archive_header *header, known_sections *known, pwk_error *error)
{
    const pwk_section *sections = (const void *)(header + 1);
    uint64_t offset = sizeof *header + header->section_count * sizeof *sections;
    for (uint32_t i = 0; i < header->section_count; i++) {
        span *slot = slot_for(known, sections[i].tag);
        if (sections[i].offset != offset || sections[i].size % 8 != 0 ||
            sections[i].size > header->size - offset || (slot && slot->data)) {
            return DAMAGED(error, "section %u is out of place", i);
        }
        const span section = {(const uint8_t *)header + offset, (size_t)sections[i].size};
        if (sections[i].checksum != pwk_checksum(section.data, section.size)) {
            return DAMAGED(error, "the checksum of section %u does not match", i);
        }
        if (slot) {
            *slot = section;
        } else if (sections[i].flags & PWK_SECTION_ESSENTIAL) {
            return PWK_FAIL(error, PWK_ERROR_VERSION, "section %u of the mesh needs a later release", i);
        }
        offset += section.size;
    }
    if (offset != header->size || !known->settings.data || !known->areas.data || !known->links.data ||
        !known->directory.data || !known->hidden.data || !known->tiles.data) {
        return DAMAGED(error, "a section is missing");
    }
    return PWK_OK;
}

static pwk_status read_settings(span section, pwk_description *description, pwk_error *error)
{
    const pwk_stored_settings *stored = section.data;
    if (section.size < sizeof *stored) {
        return DAMAGED(error, "its settings are cut short");
    }
    description->frame = (pwk_frame){
        {stored->origin[0], stored->origin[1], stored->origin[2]}, stored->scale, (pwk_up_axis)stored->up};
    description->settings =
        (pwk_mesh_settings){.agent = {stored->radius, stored->height, stored->max_climb, stored->max_slope},
                            .cell_size = stored->cell_size,
                            .cell_height = stored->cell_height,
                            .min_island_area = stored->min_island_area,
                            .edge_error = stored->edge_error,
                            .detail_error = stored->detail_error,
                            .tile_size = stored->tile_size,
                            .max_polygon_corners = stored->max_polygon_corners,
                            .winding = (pwk_winding)stored->winding};
    description->grid_offset = (pwk_point){stored->grid_offset[0], stored->grid_offset[1]};
    pwk_error cause;
    if (pwk_check_range("the grid's offset", fabs(stored->grid_offset[0]) + fabs(stored->grid_offset[1]), 0,
                        1e15, &cause) != PWK_OK ||
        pwk_check_settings(&description->settings, &cause) != PWK_OK ||
        pwk_check_frame(&description->frame, &cause) != PWK_OK) {
        return DAMAGED(error, "%s", cause.message);
    }
    return PWK_OK;
}

static pwk_status read_areas(span section, pwk_description *description, pwk_error *error)
{
    const pwk_stored_area *stored = section.data;
    if (section.size % sizeof *stored != 0) {
        return DAMAGED(error, "its area names are cut short");
    }
    for (size_t i = 0; i < section.size / sizeof *stored; i++) {
        if (stored[i].area < PWK_AREA_FIRST_USER || stored[i].area > PWK_AREA_LAST_USER ||
            description->area_names[stored[i].area] || !stored[i].name[0] ||
            stored[i].name[PWK_AREA_NAME_SIZE - 1]) {
            return DAMAGED(error, "area name %zu is malformed", i);
        }
        description->area_names[stored[i].area] = stored[i].name;
    }
    return PWK_OK;
}

static pwk_status read_links(span section, pwk_archive *archive, pwk_error *error)
{
    if (section.size % sizeof *archive->links != 0 || section.size / sizeof *archive->links >= PWK_NONE) {
        return DAMAGED(error, "its links are cut short");
    }
    archive->links = section.data;
    archive->link_count = (uint32_t)(section.size / sizeof *archive->links);
    for (uint32_t i = 0; i < archive->link_count; i++) {
        const pwk_link link = pwk_archive_link(archive, i);
        pwk_error cause;
        if (pwk_check_link(&link, &cause) != PWK_OK) {
            return DAMAGED(error, "in link %u, %s", i, cause.message);
        }
    }
    return PWK_OK;
}

static const char *find_entry_fault(const pwk_archive *archive, const known_sections *known, uint32_t tile)
{
    const pwk_directory_entry *entry = &archive->directory[tile];
    const uint64_t expected = tile ? entry[-1].offset + entry[-1].size : 0;
    if (entry->offset != expected || entry->size > known->tiles.size - expected ||
        (tile && pwk_tile_key(entry->x, entry->z) <= pwk_tile_key(entry[-1].x, entry[-1].z))) {
        return "it is out of place";
    }
    const pwk_tile_header *header = (const void *)(archive->tiles + entry->offset);
    const char *fault = pwk_tile_find_fault(header, entry->size, archive->description.settings.tile_size);
    if (!fault && (header->x != entry->x || header->z != entry->z ||
                   entry->hidden_offset + ((uint64_t)header->polygon_count + 7) / 8 > known->hidden.size)) {
        return "it does not match the directory";
    }
    return fault;
}

static pwk_status read_tiles(const known_sections *known, pwk_archive *archive, pwk_error *error)
{
    const size_t count = known->directory.size / sizeof(pwk_directory_entry);
    if (known->directory.size % sizeof(pwk_directory_entry) != 0 || count >= PWK_NONE) {
        return DAMAGED(error, "its directory is cut short");
    }
    archive->directory = known->directory.data;
    archive->tile_count = (uint32_t)count;
    archive->hidden = known->hidden.data;
    archive->tiles = known->tiles.data;
    for (uint32_t tile = 0; tile < archive->tile_count; tile++) {
        const char *fault = find_entry_fault(archive, known, tile);
        if (fault) {
            return DAMAGED(error, "in tile (%d, %d), %s", archive->directory[tile].x,
                           archive->directory[tile].z, fault);
        }
    }
    return PWK_OK;
}

pwk_status pwk_archive_open(const void *data, size_t size, pwk_archive *archive, pwk_error *error)
{
    known_sections known = {0};
    *archive = (pwk_archive){0};
    PWK_TRY(check_header(data, size, error));
    PWK_TRY(find_sections(data, &known, error));
    PWK_TRY(read_settings(known.settings, &archive->description, error));
    PWK_TRY(read_areas(known.areas, &archive->description, error));
    PWK_TRY(read_links(known.links, archive, error));
    return read_tiles(&known, archive, error);
}

pwk_status pwk_format_validate(const void *data, size_t size, pwk_error *error)
{
    pwk_archive archive;
    return pwk_archive_open(data, size, &archive, error);
}
