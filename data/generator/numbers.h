/* Circles and noise from basic arithmetic, which unlike libm's sine is the same on every machine. */
#ifndef POLYWALK_DATA_NUMBERS_H
#define POLYWALK_DATA_NUMBERS_H

#include "data/generator/model.h"

double sine_of_turns(double turns);
plan_point on_circle(plan_point centre, double radius, double turns);
plan_point point_between(plan_point from, plan_point to, double share);
double distance_between(plan_point a, plan_point b);

/* Eases from 0 at `range.from` to 1 at `range.to`, and is level beyond them. */
double ease(double value, span range);

/* From 0 to below 1, and unrelated for any two pairs of numbers. */
double chance(int first, int second);

/* Smooth bumps from -1 to 1, about `size` across. */
double bumps(plan_point point, double size);

#endif
