libraries += {'crowd': {
  'description': 'moves crowds of agents',
  'requires': ['query'],
  'headers': include_directories('include'),
  'uses': [maths],
  'sources': files(
    'src/agents.c',
    'src/avoidance.c',
    'src/behaviours.c',
    'src/crowd.c',
    'src/following.c',
    'src/giving_way.c',
    'src/neighbours.c',
    'src/obstacles.c',
    'src/open_plane.c',
    'src/orca.c',
    'src/planning.c',
    'src/scouting.c',
    'src/snapshot.c',
    'src/step.c',
    'src/turns.c',
  ),
}}
install_subdir('include/polywalk', install_dir: get_option('includedir'))
