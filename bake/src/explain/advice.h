/* Puts findings and their remedies into words. */
#ifndef POLYWALK_BAKE_EXPLAIN_ADVICE_H
#define POLYWALK_BAKE_EXPLAIN_ADVICE_H

#include "bake/src/explain/remedies.h"

/* `subject` names the end that the finding is about, and may be NULL. */
pwk_explanation pwk_advise(const pwk_inquiry *inquiry, const pwk_finding *finding, const char *subject,
                           const pwk_remedy *remedy);

#endif
