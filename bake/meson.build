bake_headers = include_directories('include')
bake_libraries = both_libraries(
  'polywalk-bake',
  files(
    'src/config.c',
  ),
  include_directories: [bake_headers, private_headers],
  dependencies: [polywalk_common, maths],
  kwargs: library_options,
)

polywalk_bake = declare_dependency(
  link_with: bake_libraries,
  include_directories: bake_headers,
  dependencies: polywalk_common,
)
polywalk_bake_static = declare_dependency(
  link_with: bake_libraries.get_static_lib(),
  include_directories: bake_headers,
  dependencies: polywalk_common_static,
)

install_subdir('include/polywalk', install_dir: get_option('includedir'))
pkgconfig.generate(bake_libraries, requires: 'polywalk-common', description: 'Polywalk: bakes navigation meshes')
meson.override_dependency('polywalk-bake', polywalk_bake)
