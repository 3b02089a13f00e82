foreach name : ['agents', 'lockstep', 'orca', 'random_calls', 'scenes']
  unit_tests += [['crowd-' + name, files(name + '.c', 'walk.c'), [polywalk_crowd_static, scenes]]]
endforeach
