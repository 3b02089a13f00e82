bench_sources += files(
  '../../../data/generator/numbers.c',
  'land.c',
  'solids.c',
  'swaps.c',
  'towns.c',
  'trips.c',
  'world.c',
  'world_suite.c',
  'write_world.c',
)
