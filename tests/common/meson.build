foreach name : ['format', 'maths', 'memory', 'tasks']
  unit_tests += [['common-' + name, files(name + '.c'), scenes]]
endforeach
