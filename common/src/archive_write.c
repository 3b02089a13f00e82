#include "common/src/archive.h"

#include "common/src/checksum.h"

_Static_assert(sizeof(pwk_archive_header) == 32 && sizeof(pwk_section) == 32 &&
                   sizeof(pwk_stored_settings) == 104 && sizeof(pwk_stored_link) == 40 &&
                   sizeof(pwk_stored_area) == 72 && sizeof(pwk_directory_entry) == 24,
               "the records of a file have fixed sizes");

enum {
    SETTINGS,
    AREAS,
    LINKS,
    DIRECTORY,
    HIDDEN,
    TILES,
    SECTION_COUNT
};

static uint32_t hidden_bytes(const pwk_tile *tile)
{
    return (tile->header->polygon_count + 7) / 8;
}

/* Returns the size of the file. */
static size_t lay_out(const pwk_archive_contents *contents, pwk_section sections[SECTION_COUNT])
{
    static const uint32_t tags[SECTION_COUNT] = {PWK_SECTION_SETTINGS, PWK_SECTION_AREAS,
                                                 PWK_SECTION_LINKS,    PWK_SECTION_DIRECTORY,
                                                 PWK_SECTION_HIDDEN,   PWK_SECTION_TILES};
    size_t sizes[SECTION_COUNT] = {
        [SETTINGS] = sizeof(pwk_stored_settings), [LINKS] = contents->link_count * sizeof(pwk_stored_link)};
    for (uint32_t area = 0; area < PWK_AREA_COUNT; area++) {
        sizes[AREAS] += contents->description->area_names[area] ? sizeof(pwk_stored_area) : 0;
    }
    for (uint32_t tile = 0; tile < contents->tile_count; tile++) {
        sizes[DIRECTORY] += sizeof(pwk_directory_entry);
        sizes[HIDDEN] += hidden_bytes(&contents->tiles[tile]);
        sizes[TILES] += contents->tiles[tile].header->size;
    }
    size_t offset = sizeof(pwk_archive_header) + SECTION_COUNT * sizeof(pwk_section);
    for (uint32_t i = 0; i < SECTION_COUNT; i++) {
        sections[i] = (pwk_section){tags[i], PWK_SECTION_ESSENTIAL, offset, pwk_padded_size(sizes[i]), 0};
        offset += pwk_padded_size(sizes[i]);
    }
    return offset;
}

size_t pwk_archive_measure(const pwk_archive_contents *contents)
{
    pwk_section sections[SECTION_COUNT];
    return lay_out(contents, sections);
}

static void write_settings(const pwk_description *description, pwk_stored_settings *stored)
{
    const pwk_mesh_settings *settings = &description->settings;
    const pwk_frame *frame = &description->frame;
    *stored = (pwk_stored_settings){.origin = {frame->origin.x, frame->origin.y, frame->origin.z},
                                    .scale = frame->scale,
                                    .up = frame->up,
                                    .winding = settings->winding,
                                    .radius = settings->agent.radius,
                                    .height = settings->agent.height,
                                    .max_climb = settings->agent.max_climb,
                                    .max_slope = settings->agent.max_slope,
                                    .cell_size = settings->cell_size,
                                    .cell_height = settings->cell_height,
                                    .min_island_area = settings->min_island_area,
                                    .edge_error = settings->edge_error,
                                    .detail_error = settings->detail_error,
                                    .tile_size = settings->tile_size,
                                    .max_polygon_corners = settings->max_polygon_corners,
                                    .grid_offset = {description->grid_offset.x, description->grid_offset.z}};
}

static void write_areas(const pwk_description *description, pwk_stored_area *stored)
{
    for (uint32_t area = 0; area < PWK_AREA_COUNT; area++) {
        const char *name = description->area_names[area];
        if (name) {
            stored->area = area;
            memcpy(stored->name, name, strlen(name) + 1);
            stored++;
        }
    }
}

static void write_links(const pwk_archive_contents *contents, pwk_stored_link *stored)
{
    for (uint32_t i = 0; i < contents->link_count; i++) {
        const pwk_link *link = &contents->links[i];
        stored[i] = (pwk_stored_link){link->start,   link->end, link->cost,   link->area,
                                      link->two_way, {0},       link->user_id};
    }
}

static void write_tiles(const pwk_archive_contents *contents, pwk_directory_entry *directory,
                        uint8_t *hidden_bits, uint8_t *tile_bytes)
{
    const bool *hidden = contents->hidden;
    uint64_t offset = 0;
    uint32_t hidden_offset = 0;
    for (uint32_t tile = 0; tile < contents->tile_count; tile++) {
        const pwk_tile_header *header = contents->tiles[tile].header;
        directory[tile] = (pwk_directory_entry){header->x, header->z, offset, header->size, hidden_offset};
        memcpy(tile_bytes + offset, header, header->size);
        for (uint32_t polygon = 0; polygon < header->polygon_count; polygon++) {
            hidden_bits[hidden_offset + polygon / 8] |= (uint8_t)(*hidden++ << polygon % 8);
        }
        offset += header->size;
        hidden_offset += hidden_bytes(&contents->tiles[tile]);
    }
}

void pwk_archive_write(const pwk_archive_contents *contents, void *data)
{
    uint8_t *bytes = data;
    pwk_archive_header *header = data;
    pwk_section sections[SECTION_COUNT];
    const size_t size = lay_out(contents, sections);
    memset(data, 0, (size_t)sections[TILES].offset);
    *header =
        (pwk_archive_header){.version = PWK_FORMAT_VERSION, .section_count = SECTION_COUNT, .size = size};
    memcpy(header->magic, PWK_ARCHIVE_MAGIC, sizeof header->magic);
    memcpy(header + 1, sections, sizeof sections);
    write_settings(contents->description, (void *)(bytes + sections[SETTINGS].offset));
    write_areas(contents->description, (void *)(bytes + sections[AREAS].offset));
    write_links(contents, (void *)(bytes + sections[LINKS].offset));
    write_tiles(contents, (void *)(bytes + sections[DIRECTORY].offset), bytes + sections[HIDDEN].offset,
                bytes + sections[TILES].offset);
    pwk_archive_seal(data);
}

uint64_t pwk_archive_header_checksum(const pwk_archive_header *header)
{
    const size_t start = offsetof(pwk_archive_header, version);
    return pwk_checksum((const char *)header + start,
                        sizeof *header - start + header->section_count * sizeof(pwk_section));
}

void pwk_archive_seal(void *data)
{
    pwk_archive_header *header = data;
    pwk_section *sections = (void *)(header + 1);
    for (uint32_t i = 0; i < header->section_count; i++) {
        sections[i].checksum = pwk_checksum((uint8_t *)data + sections[i].offset, (size_t)sections[i].size);
    }
    header->checksum = pwk_archive_header_checksum(header);
}
