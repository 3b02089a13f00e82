bench_sources += files(
  '../../../data/generator/numbers.c',
  'land.c',
  'solids.c',
  'towns.c',
  'world.c',
  'world_suite.c',
  'write_world.c',
)
