foreach name : ['areas', 'contours', 'delaunay', 'detail', 'distance', 'draw', 'driver', 'erode', 'errors', 'filter', 'polygons', 'regions', 'voxelize']
  unit_tests += [['bake-' + name, files(name + '.c'), scenes]]
endforeach
