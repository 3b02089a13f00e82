foreach name : ['agents', 'lockstep', 'orca', 'scenes']
  unit_tests += [['crowd-' + name, files(name + '.c', 'walk.c'), [polywalk_crowd_static, scenes]]]
endforeach
