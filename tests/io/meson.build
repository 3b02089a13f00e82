foreach name : ['config', 'faces', 'file', 'obj', 'reader', 'stream', 'text', 'triangulate']
  unit_tests += [['io-' + name, files(name + '.c'), polywalk_io_static]]
endforeach
