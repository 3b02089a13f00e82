foreach name : ['agents', 'footing', 'lockstep', 'orca', 'profiles', 'random_calls', 'random_swaps', 'restless', 'scenes']
  unit_tests += [['crowd-' + name, files(name + '.c', 'versions.c', 'walk.c'), [polywalk_crowd_static, scenes]]]
endforeach
