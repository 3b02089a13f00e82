# The fuzz targets compile these too.
scenario_reader_sources = files(
  'scenario.c',
  'scenario_agents.c',
  'scenario_filters.c',
  'scenario_links.c',
  'scenario_obstacles.c',
  'scenario_values.c',
)

polywalk_program = executable(
  'polywalk',
  files(
    'areas.c',
    'arguments.c',
    'bake.c',
    'batch.c',
    'crash_guard.c',
    'crowd.c',
    'explain.c',
    'detour.c',
    'export.c',
    'files.c',
    'grid.c',
    'help.c',
    'import.c',
    'info.c',
    'level.c',
    'main.c',
    'making.c',
    'merge.c',
    'path.c',
    'picture.c',
    'progress.c',
    'recording.c',
    'report.c',
    'row.c',
    'simulation.c',
    'staging.c',
  ),
  scenario_reader_sources,
  c_args: strict_warnings,
  include_directories: private_headers,
  dependencies: [polywalk_io_static, polywalk_crowd_static, polywalk_grid_static],
  install: true,
)

install_data('polywalk.bash', rename: 'polywalk', install_dir: get_option('datadir') / 'bash-completion/completions')
manual_page = []
if not meson.is_cross_build()
  manual_page = custom_target(
    output: 'polywalk.1',
    command: [find_program('manual.sh'), polywalk_program],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
