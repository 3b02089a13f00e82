/* Single tiles: where they lie, and reading them one by one from a file that is too large to load whole. */
#ifndef POLYWALK_TILES_H
#define POLYWALK_TILES_H

#include <polywalk/geometry.h>
#include <polywalk/memory.h>
#include <polywalk/settings.h>

#include <stdbool.h>

/* In tiles from the origin. */
typedef struct pwk_tile_place {
    int32_t x, z;
} pwk_tile_place;

/* The place of a baked mesh that holds a point, which must be finite. `settings` must not be NULL. */
PWK_API pwk_tile_place pwk_tile_place_at(const pwk_mesh_settings *settings, pwk_vec3 point);

/* What is to stand at a place. With a size of zero, that is nothing. */
typedef struct pwk_placed_tile {
    pwk_tile_place place;
    const void *data; /* Aligned to 8. */
    size_t size;
    /* From a file: a bit for each polygon that belongs to a hidden island. It decides for islands that go on
     * in tiles that are not loaded. May be NULL. */
    const uint8_t *hidden;
} pwk_placed_tile;

/* Any part of a file, on request. <polywalk/file.h> fills one in for a file on disk. */
typedef struct pwk_reader {
    /* Returns false if it cannot fill the whole buffer. It is called from each thread that reads tiles. */
    bool (*read)(void *user, uint64_t offset, void *buffer, size_t size);
    void *user;
    uint64_t size; /* Bytes in the whole file. */
} pwk_reader;

/* All of one profile of a .pwk file but its tiles. Any number of threads may use it at once. */
typedef struct pwk_catalogue pwk_catalogue;

/* `profile` may be NULL for the file's first, and `allocator` for malloc. The reader is copied, and has to
 * work until the catalogue is destroyed. */
PWK_API pwk_status pwk_catalogue_create(const pwk_reader *reader, const char *profile,
                                        const pwk_allocator *allocator, pwk_catalogue **catalogue,
                                        pwk_error *error);
PWK_API void pwk_catalogue_destroy(pwk_catalogue *catalogue);

/* Of its profile in the file. */
PWK_API uint32_t pwk_catalogue_tile_count(const pwk_catalogue *catalogue);

/* Tiles are listed by z, and then by x. */
PWK_API pwk_status pwk_catalogue_get_place(const pwk_catalogue *catalogue, uint32_t index,
                                           pwk_tile_place *place);

/* Reads a tile into the arena, and validates it. Where the file has none, the size is zero. The tile's
 * `hidden` belongs to the catalogue. */
PWK_API pwk_status pwk_catalogue_read_tile(const pwk_catalogue *catalogue, pwk_tile_place place,
                                           pwk_arena *arena, pwk_placed_tile *tile, pwk_error *error);

#endif
