/* Works out the area of faces from the material, group and object that they stand under. */
#ifndef POLYWALK_IO_OBJ_LABELS_H
#define POLYWALK_IO_OBJ_LABELS_H

#include <polywalk/obj.h>

/* In order of precedence. */
typedef enum pwk_obj_label_kind {
    PWK_OBJ_LABEL_MATERIAL,
    PWK_OBJ_LABEL_GROUP,
    PWK_OBJ_LABEL_OBJECT,
    PWK_OBJ_LABEL_KINDS
} pwk_obj_label_kind;

/* What one name says about the area. All zeros for one that says nothing. */
typedef struct pwk_obj_label {
    uint64_t strength; /* The strongest label decides. */
    pwk_area area;
} pwk_obj_label;

pwk_obj_label pwk_obj_label_from_name(const pwk_obj_options *options, const char *name, size_t length);
pwk_area pwk_obj_labels_area(const pwk_obj_label labels[PWK_OBJ_LABEL_KINDS]);

#endif
