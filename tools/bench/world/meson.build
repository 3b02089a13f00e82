bench_sources += files('world_suite.c')
