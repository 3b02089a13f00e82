subdir('cli')
subdir('bench')
subdir('examples')
subdir('studio')
