/* The default agent, and configs for people in metres and seconds. docs/pedestrians.md sets the people's
 * results beside measured ones. */
#include "crowd/src/base/hash.h"

#include <polywalk/crowd.h>

pwk_agent_config pwk_agent_config_default(void)
{
    return (pwk_agent_config){.radius = 0.4f,
                              .height = 2,
                              .max_speed = 1.5f,
                              .max_acceleration = 8,
                              .max_turn_rate = 720,
                              .stopping_distance = 0.1f,
                              .neighbour_distance = 0,
                              .max_neighbours = 7,
                              .agent_horizon = 1,
                              .wall_horizon = 0.25f,
                              .groups = 1,
                              .avoids = UINT32_MAX,
                              .crosses_links = true,
                              .escape_distance = 3,
                              .uphill_speed = 1,
                              .downhill_speed = 1};
}

/* The passengers of the IMO's MSC.1/Circ.1533, annex 3, tables 3.1, 3.4 and 3.5: each group's percentage, and
 * its mean speeds. Those on stairs are along the incline. */
static const struct {
    uint32_t percentage;
    float level, down, up;
} passengers[] = {
    {7, 1.24f, 0.75f, 0.63f},  {7, 0.95f, 0.65f, 0.59f},   {16, 0.75f, 0.60f, 0.49f}, /* Women, by age. */
    {10, 0.57f, 0.45f, 0.37f}, {10, 0.49f, 0.39f, 0.31f}, /* With impaired mobility. */
    {7, 1.48f, 1.01f, 0.67f},  {7, 1.295f, 0.855f, 0.63f}, {16, 1.12f, 0.67f, 0.51f}, /* Men, likewise. */
    {10, 0.85f, 0.51f, 0.39f}, {10, 0.73f, 0.44f, 0.33f},
};

/* Of a group's mean speed: its members' speeds are uniform within this much either way. */
#define SPREAD 0.25f

/* The speeds on stairs are the mean of the six groups above that are not impaired, as shares of their mean on
 * the level. */
pwk_agent_config pwk_agent_config_pedestrian(void)
{
    pwk_agent_config config = pwk_agent_config_default();
    config.radius = 0.2f;
    config.height = 1.8f;
    config.max_speed = 1.34f;
    config.max_neighbours = 10;
    config.time_gap = 0.63f;
    config.uphill_speed = 0.52f;
    config.downhill_speed = 0.66f;
    return config;
}

pwk_agent_config pwk_agent_config_evacuee(uint64_t seed)
{
    const uint64_t bits = pwk_hash(pwk_hash(pwk_hash(1, seed), 2), 3);
    uint32_t group = 0;
    for (uint32_t draw = (uint32_t)(bits >> 32) % 100; draw >= passengers[group].percentage; group++) {
        draw -= passengers[group].percentage;
    }
    pwk_agent_config config = pwk_agent_config_pedestrian();
    config.max_speed = passengers[group].level * (1 + SPREAD * ((float)(bits & 0xFFFF) / 0x8000 - 1));
    config.uphill_speed = passengers[group].up / passengers[group].level;
    config.downhill_speed = passengers[group].down / passengers[group].level;
    config.time_gap = 1.1f;
    return config;
}
