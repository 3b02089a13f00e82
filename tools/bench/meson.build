bench_sources = files(
  'arguments.c',
  'bake_suite.c',
  'crowd_rig.c',
  'crowd_suite.c',
  'main.c',
  'measure.c',
  'pairs.c',
  'plaza.c',
  'polywalk.c',
  'polywalk_crowd.c',
  'polywalk_walker.c',
  'profiles_suite.c',
  'query_suite.c',
  'read_suite.c',
  'shared_planning.c',
  'table.c',
)

# Debian's librecast-dev has no pkg-config file, and its headers need their own folder on the search path.
recast = []
recast_folder = ''
foreach prefix : ['/usr', '/usr/local', get_option('prefix')]
  if import('fs').is_dir(prefix / 'include/recastnavigation')
    recast_folder = prefix / 'include/recastnavigation'
  endif
endforeach
recast_option = get_option('recast').require(recast_folder != '', error_message: 'librecast-dev is missing')
if add_languages('cpp', native: false, required: recast_option)
  recast_library = meson.get_compiler('cpp').find_library('Recast', required: recast_option)
  detour_library = meson.get_compiler('cpp').find_library('Detour', required: recast_option)
  crowd_library = meson.get_compiler('cpp').find_library('DetourCrowd', required: recast_option)
  if recast_library.found() and detour_library.found() and crowd_library.found()
    recast = declare_dependency(
      sources: files('detour.cpp', 'detour_crowd.cpp', 'recast.cpp'),
      compile_args: '-DWITH_RECAST',
      include_directories: include_directories(recast_folder, is_system: true),
      dependencies: [recast_library, detour_library, crowd_library],
    )
  endif
endif

subdir('grid')
subdir('rebuild')
subdir('world')

bench_program = executable(
  'polywalk-bench',
  bench_sources,
  c_args: strict_warnings,
  include_directories: private_headers,
  dependencies: [polywalk_io_static, polywalk_crowd_static, polywalk_grid_static, recast, tile_cache],
)
