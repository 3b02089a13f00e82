subdir('io')
subdir('cli')
subdir('bench')
