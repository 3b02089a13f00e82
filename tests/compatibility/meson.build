# Each numbered folder holds what that release promised, and never changes. tests/package builds its game.c and
# looks for its functions.
compatibility = {
  'include_directories': private_headers,
  'dependencies': [cmocka, polywalk_io_static, polywalk_crowd_static, polywalk_grid_static],
}
stored_test = executable('test-compatibility', 'stored.c', kwargs: compatibility)
foreach release : ['1.0']
  test('compatibility-' + release, stored_test, workdir: meson.current_source_dir() / release)
  # Naming it here gives clang-tidy its compile command.
  executable('game-' + release, release / 'game.c', build_by_default: false, kwargs: compatibility)
endforeach
executable('store', 'store.c', build_by_default: false, kwargs: compatibility)
