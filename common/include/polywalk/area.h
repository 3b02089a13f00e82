/* Kinds of ground. */
#ifndef POLYWALK_AREA_H
#define POLYWALK_AREA_H

#include <polywalk/api.h>

#include <stdint.h>

/* Below PWK_AREA_COUNT. Where triangles of two areas touch within one cell, the higher id wins. */
typedef uint8_t pwk_area;

enum {
    PWK_AREA_WALKABLE = 0,
    PWK_AREA_WATER = 1,
    PWK_AREA_ROAD = 2,
    PWK_AREA_DOOR = 3,
    PWK_AREA_GRASS = 4,
    PWK_AREA_JUMP = 5,
    PWK_AREA_FIRST_USER = 6,
    PWK_AREA_LAST_USER = 62,
    PWK_AREA_NOT_WALKABLE = 63, /* Gets no polygons; agents keep their radius from it. */
    PWK_AREA_COUNT = 64,
    PWK_AREA_NAME_SIZE = 64 /* Bytes in the longest name, with its terminator. */
};

/* "walkable", "water", "road", "door", "grass", "jump" or "not_walkable"; NULL for any other id. */
PWK_API const char *pwk_area_builtin_name(pwk_area area);

#endif
