/* What separates two areas of ground that no setting would connect. */
#ifndef POLYWALK_BAKE_EXPLAIN_SEPARATION_H
#define POLYWALK_BAKE_EXPLAIN_SEPARATION_H

#include "bake/src/explain/trial_bake.h"

/* Both points have ground in the bake with nothing changed. */
pwk_status pwk_examine_separation(pwk_trial *given, pwk_finding *finding);

#endif
