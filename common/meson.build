common_headers = include_directories('include')
common_libraries = both_libraries(
  'polywalk-common',
  files(
    'src/area.c',
    'src/colors.c',
    'src/frame.c',
    'src/status.c',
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
