subdir('cli')
subdir('bench')
subdir('examples')
