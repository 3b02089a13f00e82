bake_headers = include_directories('include')
bake_options = library_options

# The kernels are compiled a second time for AVX2, and chosen at run time.
avx2_kernels = []
if host_machine.cpu_family() == 'x86_64' and compiler.has_argument('-mavx2')
  avx2_kernels = static_library(
    'polywalk-bake-avx2',
    files('src/floors.c', 'src/link.c', 'src/rasterize.c'),
    c_args: [strict_warnings, '-mavx2', '-DPWK_SIMD_AVX2'],
    gnu_symbol_visibility: 'hidden',
    include_directories: [bake_headers, common_headers, private_headers],
    pic: true,
  ).extract_all_objects(recursive: false)
  bake_options += {'c_args': [strict_warnings, '-DPWK_WITH_AVX2']}
endif

bake_libraries = both_libraries(
  'polywalk-bake',
  files(
    'src/areas.c',
    'src/assemble.c',
    'src/bake.c',
    'src/basins.c',
    'src/config.c',
    'src/contours.c',
    'src/delaunay.c',
    'src/detail.c',
    'src/distance.c',
    'src/draw.c',
    'src/empty.c',
    'src/encode.c',
    'src/erode.c',
    'src/filter.c',
    'src/floors.c',
    'src/link.c',
    'src/plan.c',
    'src/polygons.c',
    'src/profiles.c',
    'src/rasterize.c',
    'src/regions.c',
    'src/simplify.c',
    'src/size_limits.c',
    'src/slope.c',
    'src/tiling.c',
    'src/trace.c',
    'src/voxelize.c',
  ),
  include_directories: [bake_headers, private_headers],
  dependencies: [polywalk_common, maths],
  objects: avx2_kernels,
  kwargs: bake_options,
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
