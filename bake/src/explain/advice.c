#include "bake/src/explain/advice.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct words {
    const char *name;
    const char *advice; /* For when no setting helps. */
} words;

static const words CAUSES[] = {
    [PWK_CAUSE_NONE] = {"none", ""},
    [PWK_CAUSE_NO_GEOMETRY] = {"no_geometry", "check the point, and the level's up axis and scale"},
    [PWK_CAUSE_FACES_DOWN] = {"faces_down", "flip the triangles"},
    [PWK_CAUSE_SLOPE] = {"slope", "add a ramp, stairs or a link"},
    [PWK_CAUSE_HEADROOM] = {"headroom", "remove what lies over the ground"},
    [PWK_CAUSE_CLIMB] = {"climb", "add a ramp, stairs or a link"},
    [PWK_CAUSE_GAP] = {"gap", "add a floor or a link across it"},
    [PWK_CAUSE_WALL] = {"wall", "make an opening, or add a link"},
    [PWK_CAUSE_RADIUS] = {"radius", "choose a point with more room, or make some"},
    [PWK_CAUSE_SMALL_ISLAND] = {"small_island", "join it to other ground"},
    [PWK_CAUSE_UNSEEDED] = {"unseeded", "add a seed on it, or a link that leads there"},
    [PWK_CAUSE_VOLUME] = {"volume", "move or remove the volume, or give the triangles another area"},
    [PWK_CAUSE_INSIDE_SOLID] = {"inside_solid",
                                "choose a point outside it; if it is meant as a room, turn its faces inward"},
};

const char *pwk_cause_name(pwk_cause cause)
{
    return (size_t)cause < sizeof CAUSES / sizeof *CAUSES ? CAUSES[cause].name : "unknown";
}

static void say(char *sentence, const char *format, ...) PWK_PRINTF_LIKE(2, 3);

/* Adds to a sentence. */
static void say(char *sentence, const char *format, ...)
{
    const size_t length = strlen(sentence);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(sentence + length, PWK_SENTENCE_SIZE - length, format, values);
    va_end(values);
}

/* Three digits, or as many more as it takes to do without an exponent and to tell it from the limit. */
static int digits_for(double measured, double limit)
{
    const double difference = measured == limit ? HUGE_VAL : fabs(measured - limit);
    int digits = 3;
    for (double whole = 999.5; measured >= whole && digits < 15; whole *= 10) {
        digits++;
    }
    for (double resolved = measured / 100; difference < resolved && digits < 5; resolved /= 10) {
        digits++;
    }
    return digits;
}

static void say_how_tight(char *sentence, const pwk_mesh_settings *settings, const pwk_finding *finding)
{
    const double radius = (double)settings->agent.radius;
    if (finding->tightness == PWK_NOTHING_NEAR) {
        say(sentence, "nothing is in the agent's way here");
    } else if (finding->tightness == PWK_NARROW_PASSAGE) {
        say(sentence, "the way is %.*g wide here; the agent needs %g",
            digits_for(finding->measured, HUGE_VAL), finding->measured, 2 * radius);
    } else {
        say(sentence, "a %s is %.*g away; the agent keeps %g from it",
            finding->tightness == PWK_NEAR_WALL ? "wall" : "drop", digits_for(finding->measured, HUGE_VAL),
            finding->measured, radius);
    }
}

/* The setting that a measure is held against, or infinity. */
static double limit_for(const pwk_mesh_settings *settings, pwk_cause cause)
{
    return cause == PWK_CAUSE_SLOPE          ? (double)settings->agent.max_slope
           : cause == PWK_CAUSE_HEADROOM     ? (double)settings->agent.height
           : cause == PWK_CAUSE_CLIMB        ? (double)settings->agent.max_climb
           : cause == PWK_CAUSE_SMALL_ISLAND ? (double)settings->min_island_area
                                             : HUGE_VAL;
}

static void say_finding(char *sentence, const pwk_mesh_settings *settings, const pwk_finding *finding)
{
    const char *where = finding->is_beside ? "close by" : "here";
    const double measured = finding->measured;
    const double limit = limit_for(settings, finding->cause);
    const int digits = digits_for(measured, limit);
    switch (finding->cause) {
    case PWK_CAUSE_NO_GEOMETRY:
        say(sentence, "no triangle lies under this point");
        break;
    case PWK_CAUSE_FACES_DOWN:
        say(sentence, "ground here or close by faces down, as its triangles are wound the other way");
        break;
    case PWK_CAUSE_SLOPE:
        say(sentence, "the slope %s is %.*g degrees; the agent manages %g", where, digits, measured, limit);
        break;
    case PWK_CAUSE_HEADROOM:
        say(sentence, "headroom %s is %.*g; the agent needs %g", where, digits, measured, limit);
        break;
    case PWK_CAUSE_CLIMB:
        say(sentence, "the step %s is %.*g high; the agent climbs %g", where, digits, measured, limit);
        break;
    case PWK_CAUSE_GAP:
        say(sentence, "there is no floor to cross; the two sides come within about %.*g of each other here",
            digits, measured);
        break;
    case PWK_CAUSE_WALL:
        say(sentence, "a wall with no opening parts them; the two sides come closest here");
        break;
    case PWK_CAUSE_SMALL_ISLAND:
        say(sentence, "the island here has an area of %.*g; the least that stays is %g", digits, measured,
            limit);
        break;
    case PWK_CAUSE_UNSEEDED:
        say(sentence, "no seed leads to the island here, which has an area of %.*g", digits, measured);
        break;
    case PWK_CAUSE_VOLUME:
        say(sentence, "ground here or close by has the area not_walkable, from a volume or its triangles");
        break;
    case PWK_CAUSE_INSIDE_SOLID:
        say(sentence, "the ground here lies inside a solid");
        break;
    default:
        say_how_tight(sentence, settings, finding);
    }
}

static void say_change(char *sentence, const char *lead, const pwk_remedy *remedy, pwk_lever lever)
{
    if (lever == PWK_LEVER_WINDING) {
        say(sentence, "%s winding to both", lead);
    } else {
        say(sentence, "%s %s to %g", lead, pwk_lever_key(lever), (double)remedy->levers.values[lever]);
    }
}

static void say_other_changes(char *sentence, const pwk_inquiry *inquiry, const pwk_remedy *remedy)
{
    const pwk_levers given = pwk_given_levers(inquiry);
    const char *lead = remedy->is_enough ? "; it is enough if you also set" : ", and";
    for (pwk_lever lever = PWK_LEVER_WINDING; lever < PWK_LEVER_COUNT; lever++) {
        if (lever != remedy->lever && remedy->levers.values[lever] != given.values[lever]) {
            say_change(sentence, lead, remedy, lever);
            lead = " and";
        }
    }
}

static void say_advice(const pwk_inquiry *inquiry, const pwk_finding *finding, const pwk_remedy *remedy,
                       pwk_explanation *explanation)
{
    char *sentence = explanation->advice;
    const char *by_hand = CAUSES[finding->rise > 0 ? PWK_CAUSE_CLIMB : finding->cause].advice;
    const bool is_of_no_use = explanation->cause == PWK_CAUSE_INSIDE_SOLID && !remedy->is_enough;
    if (remedy->lever == PWK_LEVER_COUNT || !pwk_lever_key(remedy->lever) || is_of_no_use) {
        say(sentence, "%s", by_hand);
        return;
    }
    explanation->setting = pwk_lever_key(remedy->lever);
    explanation->value = remedy->levers.values[remedy->lever];
    explanation->is_enough = remedy->is_enough && pwk_remedy_size(inquiry, remedy) == 1;
    say_change(sentence, "set", remedy, remedy->lever);
    if (inquiry->config.profile_count > 1 && pwk_is_agent_lever(remedy->lever)) {
        say(sentence, " in the profile \"%s\"", inquiry->config.profiles[inquiry->profile].name);
    }
    if (remedy->lever == PWK_LEVER_WINDING) {
        say(sentence, ", or %s", by_hand);
    }
    say_other_changes(sentence, inquiry, remedy);
    if (!remedy->is_enough) {
        say(sentence, "; more is in the way, so ask again after that");
    }
}

pwk_explanation pwk_advise(const pwk_inquiry *inquiry, const pwk_finding *finding, const char *subject,
                           const pwk_remedy *remedy)
{
    const pwk_mesh_settings *settings = &inquiry->context->params.settings;
    pwk_explanation made = {.cause = finding->cause, .at = finding->at, .measured = (float)finding->measured};
    if (subject) {
        say(made.finding, "the %s is not walkable: ", subject);
    }
    say_finding(made.finding, settings, finding);
    if (finding->rise > 0) {
        say(made.finding, ". One lies %.*g above the other", digits_for(finding->rise, HUGE_VAL),
            finding->rise);
    } else if (finding->fits && remedy->lever == PWK_LEVER_EDGE_ERROR) {
        say(made.finding, ". But outlines may stray %g into the ground", (double)settings->edge_error);
    } else if (finding->fits && remedy->lever == PWK_LEVER_CELL_SIZE) {
        say(made.finding, ". But cells of %g are too coarse to show that it fits",
            (double)settings->cell_size);
    } else if (finding->fits) {
        say(made.finding, ". But the bake leaves no ground there");
    } else if (finding->is_beside) {
        say(made.finding, ". The mesh keeps the radius away from that");
    }
    say_advice(inquiry, finding, remedy, &made);
    return made;
}
