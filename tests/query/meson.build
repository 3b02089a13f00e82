foreach name : ['mesh', 'nearest', 'path', 'raycast']
  unit_tests += [['query-' + name, files(name + '.c'), scenes]]
endforeach
