libraries += {'grid': {
  'description': 'paths on maps of square cells',
  'requires': ['common'],
  'headers': include_directories('include'),
  'uses': [maths],
  'sources': files(
    'src/defaults.c',
  ),
}}
install_subdir('include/polywalk', install_dir: get_option('includedir'))
