/* Asks every kind of query in one way, for tests of what holds for all of them. */
#ifndef POLYWALK_TESTS_QUESTIONS_H
#define POLYWALK_TESTS_QUESTIONS_H

#include <polywalk/corridor.h>
#include <polywalk/spatial.h>

/* Those up to ASK_WITHIN_COST start from a location, and those up to ASK_BELOW take a point. */
typedef enum question_kind {
    ASK_SHORTEST,
    ASK_FAST,
    ASK_PADDED,
    ASK_CORRIDOR,
    ASK_REACHABLE,
    ASK_RAY,
    ASK_MOVE,
    ASK_NEAREST_WALL,
    ASK_RANDOM_IN_CIRCLE,
    ASK_WALLS,
    ASK_CIRCLE,
    ASK_WITHIN_COST,
    ASK_BOX,
    ASK_NEAREST,
    ASK_ISLAND,
    ASK_BELOW,
    ASK_RANDOM,
    QUESTION_KINDS
} question_kind;

typedef struct question {
    question_kind kind;
    float radius;
    pwk_location start, goal;
    const pwk_filter *filter;
} question;

typedef struct answer {
    pwk_status status;
    double digest; /* A sum of what came back. */
} answer;

/* Asserts nothing, so any thread may call it. */
answer ask(pwk_query *query, pwk_corridor *corridor, const question *asked);

#endif
