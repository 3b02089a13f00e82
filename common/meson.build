libraries += {'common': {
  'description': 'memory, tasks and the mesh format',
  'requires': [],
  'headers': include_directories('include'),
  'uses': [maths, threads],
  'sources': files(
    'src/archive_read.c',
    'src/archive_write.c',
    'src/area.c',
    'src/catalogue.c',
    'src/cells.c',
    'src/colors.c',
    'src/defaults.c',
    'src/description.c',
    'src/face.c',
    'src/frame.c',
    'src/keys.c',
    'src/memory.c',
    'src/processor.c',
    'src/provenance.c',
    'src/seams.c',
    'src/sections.c',
    'src/settings.c',
    'src/status.c',
    'src/thread_pool.c',
    'src/tile.c',
    'src/version.c',
  ),
}}
install_subdir('include/polywalk', install_dir: get_option('includedir'))

# By a relative path, so that an installed tree can be moved.
headers_from_libraries = get_option('includedir')
if not import('fs').is_absolute(get_option('libdir'))
  foreach folder : get_option('libdir').split('/')
    headers_from_libraries = '..' / headers_from_libraries
  endforeach
endif
foreach name : ['PolywalkConfig.cmake', 'PolywalkConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {'HEADERS_FROM_LIBRARIES': headers_from_libraries, 'VERSION': meson.project_version()},
    install_dir: get_option('libdir') / 'cmake/Polywalk',
  )
endforeach
