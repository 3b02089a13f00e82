/* Looks for a value of one setting that changes the answer, by baking with it. */
#ifndef POLYWALK_BAKE_EXPLAIN_REMEDIES_H
#define POLYWALK_BAKE_EXPLAIN_REMEDIES_H

#include "bake/src/explain/inquiry.h"

/* Fills in `setting`, `value` and `is_enough`, if any setting bears on the finding. */
pwk_status pwk_find_remedy(const pwk_inquiry *inquiry, const pwk_finding *finding,
                           pwk_explanation *explanation);

/* Whether each profile has its own value for an explanation's `setting`. */
bool pwk_is_agent_setting(const char *key);

#endif
