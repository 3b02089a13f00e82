executable('example-crowd', 'crowd.c', c_args: strict_warnings, dependencies: [polywalk_bake, polywalk_crowd])
