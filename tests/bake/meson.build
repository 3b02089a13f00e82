foreach name : ['areas', 'contours', 'delaunay', 'detail', 'distance', 'draw', 'driver', 'erode', 'errors', 'filter', 'links', 'polygons', 'regions', 'voxelize']
  unit_tests += [['bake-' + name, files(name + '.c'), scenes]]
endforeach

foreach name : ['import', 'import_random']
  unit_tests += [['bake-' + name, files(name + '.c', 'sketch.c'), polywalk_bake_static]]
endforeach
