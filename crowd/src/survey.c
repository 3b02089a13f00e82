/* What an agent remembers of the walls round it. A crate that lands by a wall leaves one hole in the mesh for
 * both, and the nearest ground may then be on the wall's far side. */
#include "crowd/src/flow.h"
#include "crowd/src/footing.h"

/* In agents' widths: how much farther a survey reaches than is needed, so that it lasts a while. */
#define SURVEY_SLACK (2.25f * WALL_SLACK)

/* In agents' radii: how far a new bake may shift a wall, which is less than any wall is thick in the mesh. */
#define WALL_PLAY 0.5f

pwk_status pwk_survey_walls(const pwk_walker *self, pwk_location centre)
{
    const pwk_agent *agent = self->agent;
    const pwk_flat at = flat_of(centre.point);
    float radius = agent->config.escape_distance + SURVEY_SLACK * pwk_girth(agent);
    pwk_wall walls[PWK_WALLS_LISTED];
    uint32_t count;
    PWK_TRY(pwk_list_walls(self, centre, radius, walls, &count));
    if (count > PWK_KNOWN_WALLS) {
        count = PWK_KNOWN_WALLS;
        radius = flat_distance(at, flat_nearest_on(at, flat_of(walls[count].a), flat_of(walls[count].b)));
    }
    pwk_survey *survey = agent->survey;
    survey->centre = at;
    survey->radius = radius;
    survey->revision = self->crowd->revision;
    survey->wall_count = count;
    for (uint32_t i = 0; i < count; i++) {
        survey->walls[i] = (pwk_segment){flat_of(walls[i].a), flat_of(walls[i].b)};
    }
    return PWK_OK;
}

pwk_status pwk_keep_survey(const pwk_walker *self)
{
    const pwk_agent *agent = self->agent;
    const float needed = agent->config.escape_distance + WALL_SLACK * pwk_girth(agent);
    const bool is_good = agent->survey->revision == self->crowd->revision &&
                         pwk_known_distance(agent->survey, flat_of(agent->location.point)) >= needed;
    return is_good ? PWK_OK : pwk_survey_walls(self, agent->location);
}

float pwk_known_distance(const pwk_survey *survey, pwk_flat point)
{
    return survey->radius - flat_distance(survey->centre, point);
}

/* A way that ends just behind the wall does not count. The wall is taken to be a little longer than it is, so
 * that no way slips between two that meet. */
static bool crosses(pwk_segment wall, pwk_flat from, pwk_flat to, float play)
{
    const pwk_flat along = flat_unit(flat_minus(wall.b, wall.a));
    const float rounding = play / 16;
    const float before = flat_cross(along, flat_minus(from, wall.a));
    const float after = flat_cross(along, flat_minus(to, wall.a));
    if (before < -rounding || after > -rounding / 2 ||
        flat_distance(to, flat_nearest_on(to, wall.a, wall.b)) < play) {
        return false;
    }
    const pwk_flat crossing =
        flat_along(from, flat_minus(to, from), before > 0 ? before / (before - after) : 0);
    return flat_dot(along, flat_minus(crossing, wall.a)) > -rounding &&
           flat_dot(along, flat_minus(crossing, wall.b)) < rounding;
}

bool pwk_was_walled_off(const pwk_agent *agent, pwk_flat from, pwk_flat to)
{
    for (uint32_t i = 0; i < agent->survey->wall_count; i++) {
        if (crosses(agent->survey->walls[i], from, to, WALL_PLAY * agent->config.radius)) {
            return true;
        }
    }
    return false;
}
