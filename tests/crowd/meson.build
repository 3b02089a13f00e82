foreach name : ['agents', 'footing', 'lockstep', 'memory', 'orca', 'profiles', 'random_calls', 'random_swaps', 'restless', 'scenes']
  unit_tests += [['crowd-' + name, files(name + '.c', 'versions.c', 'walk.c'), [polywalk_crowd_static, scenes]]]
endforeach
test('crowd-drawbridge', find_program('drawbridge.sh'), args: drawbridge_program, timeout: 300)
unit_tests += [['crowd-hex_planner', files('hex_planner.c') + hex_planner_source, [polywalk_crowd_static, scenes]]]
test('crowd-hexes', find_program('hexes.sh'), args: hexes_program, timeout: 300)
