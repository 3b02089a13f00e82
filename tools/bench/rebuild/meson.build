bench_sources += files('rebuild_suite.c')
tile_cache = []
