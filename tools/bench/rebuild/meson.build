bench_sources += files('polywalk_carving.c', 'rebuild_suite.c')

tile_cache = []
if is_variable('recast_library') and recast_library.found()
  tile_cache_library = meson.get_compiler('cpp').find_library('DetourTileCache', required: recast_option)
  if tile_cache_library.found()
    tile_cache = declare_dependency(
      sources: files('tile_cache.cpp'),
      compile_args: '-DWITH_TILE_CACHE',
      include_directories: include_directories(recast_folder, is_system: true),
      dependencies: [recast_library, detour_library, tile_cache_library],
    )
  endif
endif
