# stb's code is compiled in from its headers, with hidden symbols, so libstb is not linked.
stb_headers = stb.as_system().partial_dependency(compile_args: true, includes: true)

subdir('src/export')

io_headers = include_directories('include')
io_libraries = both_libraries(
  'polywalk-io',
  files(
    'src/config/areas.c',
    'src/config/config.c',
    'src/config/places.c',
    'src/config/settings.c',
    'src/containers.c',
    'src/encoding.c',
    'src/file.c',
    'src/json_field.c',
    'src/names.c',
    'src/number.c',
    'src/obj/corner_tree.c',
    'src/obj/labels.c',
    'src/obj/obj.c',
    'src/obj/origin.c',
    'src/obj/records.c',
    'src/obj/triangulate.c',
    'src/source.c',
  ),
  export_sources,
  include_directories: [io_headers, private_headers],
  dependencies: [polywalk_bake, polywalk_query, cjson, stb_headers, maths],
  kwargs: library_options,
)

polywalk_io = declare_dependency(
  link_with: io_libraries,
  include_directories: io_headers,
  dependencies: [polywalk_bake, polywalk_query],
)
# The static libraries drag their shared twins onto the link line. Whole archives come first there, so a program
# takes every symbol from them and needs no Polywalk library at run time.
polywalk_io_static = declare_dependency(
  link_with: io_libraries.get_static_lib(),
  link_whole: [bake_libraries.get_static_lib(), query_libraries.get_static_lib(), common_libraries.get_static_lib()],
  include_directories: io_headers,
  dependencies: [polywalk_bake_static, polywalk_query_static, cjson, stb_headers],
)

install_subdir('include/polywalk', install_dir: get_option('includedir'))
pkgconfig.generate(
  io_libraries,
  requires: ['polywalk-bake', 'polywalk-query'],
  description: 'Polywalk: reads levels and configs, and writes meshes as data and pictures',
)
meson.override_dependency('polywalk-io', polywalk_io)
