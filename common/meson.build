common_headers = include_directories('include')
common_libraries = both_libraries(
  'polywalk-common',
  files(
    'src/archive_read.c',
    'src/archive_write.c',
    'src/area.c',
    'src/colors.c',
    'src/face.c',
    'src/frame.c',
    'src/keys.c',
    'src/memory.c',
    'src/processor.c',
    'src/seams.c',
    'src/settings.c',
    'src/status.c',
    'src/thread_pool.c',
    'src/tile.c',
  ),
  include_directories: [common_headers, private_headers],
  dependencies: [maths, threads],
  kwargs: library_options,
)

polywalk_common = declare_dependency(link_with: common_libraries, include_directories: common_headers)
polywalk_common_static = declare_dependency(
  link_with: common_libraries.get_static_lib(),
  include_directories: common_headers,
  dependencies: [maths, threads],
)

install_subdir('include/polywalk', install_dir: get_option('includedir'))
pkgconfig.generate(common_libraries, description: 'Polywalk: memory, tasks and the mesh format')
meson.override_dependency('polywalk-common', polywalk_common)
