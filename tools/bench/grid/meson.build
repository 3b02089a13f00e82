bench_sources += files('grid_suite.c', 'maps.c')
