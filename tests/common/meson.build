foreach name : ['catalogue', 'format', 'maths', 'memory', 'seams', 'tasks']
  unit_tests += [['common-' + name, files(name + '.c'), scenes]]
endforeach
