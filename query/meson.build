libraries += {'query': {
  'description': 'paths and queries on navigation meshes',
  'requires': ['common'],
  'headers': include_directories('include'),
  'uses': [maths],
  'sources': files(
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
}}
install_subdir('include/polywalk', install_dir: get_option('includedir'))
