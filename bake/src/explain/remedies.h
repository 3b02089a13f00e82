/* Looks for the least change of settings that changes the answer, by baking with it. */
#ifndef POLYWALK_BAKE_EXPLAIN_REMEDIES_H
#define POLYWALK_BAKE_EXPLAIN_REMEDIES_H

#include "bake/src/explain/trial_bake.h"

typedef enum pwk_remedy_aim {
    PWK_AIM_START, /* A polygon at the first point, hidden or not. */
    PWK_AIM_GOAL,  /* The same at the second. */
    PWK_AIM_ROUTE, /* From one to the other, small and unseeded islands included. */
    PWK_AIM_ANSWER /* A bake that is not refused, and that joins the points. */
} pwk_remedy_aim;

typedef struct pwk_remedy {
    pwk_levers levers;
    pwk_lever lever;  /* The one that has to move farthest; PWK_LEVER_COUNT if there is no remedy. */
    float too_little; /* A value for it that just falls short. */
    bool is_enough;   /* Whether all the levers together give the other answer. */
} pwk_remedy;

/* `given` is the bake with nothing changed. This leaves `is_enough` to pwk_confirm_remedy. */
pwk_status pwk_find_remedy(const pwk_trial *given, pwk_remedy_aim aim, pwk_remedy *remedy);

/* Finds out whether it gives the other answer, and moves a lone lever further if that takes more. Where the
 * finding says that the agent fits, it puts a finer mesh in its place. */
pwk_status pwk_confirm_remedy(const pwk_trial *given, const pwk_finding *finding, pwk_remedy *remedy);

/* For an island of some area that is too small. */
pwk_remedy pwk_remedy_for_island(const pwk_inquiry *inquiry, double area);

/* Solids have no inside when both windings count. */
pwk_remedy pwk_remedy_for_solid(const pwk_inquiry *inquiry);

/* How many levers it moves. */
uint32_t pwk_remedy_size(const pwk_inquiry *inquiry, const pwk_remedy *remedy);

#endif
