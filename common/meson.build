libraries += {'common': {
  'description': 'memory, tasks and the mesh format',
  'requires': [],
  'headers': include_directories('include'),
  'uses': [maths, threads],
  'sources': files(
    'src/archive_read.c',
    'src/archive_write.c',
    'src/area.c',
    'src/colors.c',
    'src/defaults.c',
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
}}
install_subdir('include/polywalk', install_dir: get_option('includedir'))
