foreach name : ['random']
  unit_tests += [['edit-' + name, files(name + '.c', 'site.c'), scenes]]
endforeach
