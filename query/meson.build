query_headers = include_directories('include')
query_libraries = both_libraries(
  'polywalk-query',
  files(
    'src/astar.c',
    'src/buckets.c',
    'src/funnel.c',
    'src/inspect.c',
    'src/load.c',
    'src/nearest.c',
    'src/options.c',
    'src/path.c',
    'src/query.c',
    'src/raycast.c',
    'src/sides.c',
  ),
  include_directories: [query_headers, private_headers],
  dependencies: [polywalk_common, maths],
  kwargs: library_options,
)

polywalk_query = declare_dependency(
  link_with: query_libraries,
  include_directories: query_headers,
  dependencies: polywalk_common,
)
polywalk_query_static = declare_dependency(
  link_with: query_libraries.get_static_lib(),
  include_directories: query_headers,
  dependencies: polywalk_common_static,
)

install_subdir('include/polywalk', install_dir: get_option('includedir'))
pkgconfig.generate(query_libraries, requires: 'polywalk-common', description: 'Polywalk: paths and queries on navigation meshes')
meson.override_dependency('polywalk-query', polywalk_query)
