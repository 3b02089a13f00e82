/* The .pwk file: a header, a table of tagged sections, and the sections. docs/file-format.md describes it. */
#ifndef POLYWALK_COMMON_ARCHIVE_H
#define POLYWALK_COMMON_ARCHIVE_H

#include "common/src/tile.h"

#include <polywalk/format.h>
#include <polywalk/link.h>
#include <polywalk/settings.h>

/* High bit, line ends and an end-of-file mark, so that a transfer as text shows at once. */
#define PWK_ARCHIVE_MAGIC "\x89PWK\r\n\x1A\n"

enum {
    PWK_SECTION_SETTINGS = 0x53544553,  /* "SETS" */
    PWK_SECTION_AREAS = 0x41455241,     /* "AREA" */
    PWK_SECTION_LINKS = 0x4B4E494C,     /* "LINK" */
    PWK_SECTION_DIRECTORY = 0x52494454, /* "TDIR" */
    PWK_SECTION_HIDDEN = 0x45444948,    /* "HIDE" */
    PWK_SECTION_TILES = 0x454C4954,     /* "TILE" */

    /* A reader that does not know a section with this flag must refuse the file; others it skips. */
    PWK_SECTION_ESSENTIAL = 1
};

typedef struct pwk_archive_header {
    char magic[8];
    uint64_t checksum; /* Of the rest of the header and the section table. */
    uint32_t version, section_count;
    uint64_t size;
} pwk_archive_header;

typedef struct pwk_section {
    uint32_t tag, flags;
    uint64_t offset, size, checksum;
} pwk_section;

typedef struct pwk_stored_settings {
    double origin[3], scale;
    uint32_t up, winding;
    float radius, height, max_climb, max_slope;
    float cell_size, cell_height, min_island_area, edge_error, detail_error;
    uint32_t tile_size, max_polygon_corners, reserved;
    double grid_offset[2];
} pwk_stored_settings;

typedef struct pwk_stored_area {
    uint64_t area;
    char name[PWK_AREA_NAME_SIZE];
} pwk_stored_area;

typedef struct pwk_stored_link {
    pwk_vec3 start, end;
    float cost;
    uint8_t area, two_way, reserved[2];
    uint64_t user_id;
} pwk_stored_link;

typedef struct pwk_directory_entry {
    int32_t x, z;
    uint64_t offset;        /* Into the section of tiles. */
    uint32_t size;          /* Of the tile. */
    uint32_t hidden_offset; /* Into the section of hidden polygons. */
} pwk_directory_entry;

/* What a file says about the mesh as a whole. */
typedef struct pwk_description {
    pwk_mesh_settings settings;
    pwk_frame frame;
    pwk_point grid_offset; /* Cells from the origin to the corner of tile (0, 0). Zero for a bake. */
    const char *area_names[PWK_AREA_COUNT]; /* NULL where none is stored. */
} pwk_description;

/* A validated file, read in place. */
typedef struct pwk_archive {
    pwk_description description;
    const pwk_directory_entry *directory;
    uint32_t tile_count;
    const uint8_t *hidden, *tiles;
    const pwk_stored_link *links;
    uint32_t link_count;
} pwk_archive;

PWK_API pwk_status pwk_archive_open(const void *data, size_t size, pwk_archive *archive, pwk_error *error);

static inline pwk_tile pwk_archive_tile(const pwk_archive *archive, uint32_t tile)
{
    return pwk_tile_view(archive->tiles + archive->directory[tile].offset);
}

static inline bool pwk_archive_hides(const pwk_archive *archive, uint32_t tile, uint32_t polygon)
{
    return archive->hidden[(size_t)archive->directory[tile].hidden_offset + polygon / 8] >> polygon % 8 & 1;
}

static inline pwk_link pwk_archive_link(const pwk_archive *archive, uint32_t index)
{
    const pwk_stored_link *stored = &archive->links[index];
    return (pwk_link){stored->start, stored->end,          stored->cost,
                      stored->area,  stored->two_way != 0, stored->user_id};
}

/* What to write. */
typedef struct pwk_archive_contents {
    const pwk_description *description;
    const pwk_tile *tiles; /* In the order of pwk_tile_key. */
    uint32_t tile_count;
    const bool *hidden; /* For each polygon, tile after tile. */
    const pwk_link *links;
    uint32_t link_count;
} pwk_archive_contents;

PWK_API size_t pwk_archive_measure(const pwk_archive_contents *contents);

/* `data` has the size that pwk_archive_measure gave. */
PWK_API void pwk_archive_write(const pwk_archive_contents *contents, void *data);

/* Fills in the checksums of the sections and the header of a file that is otherwise complete. */
PWK_API void pwk_archive_seal(void *data);

PWK_API uint64_t pwk_archive_header_checksum(const pwk_archive_header *header);

#endif
