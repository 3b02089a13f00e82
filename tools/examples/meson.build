executable('example-crowd', 'crowd.c', c_args: strict_warnings, dependencies: [polywalk_bake, polywalk_crowd])
drawbridge_program = executable(
  'example-drawbridge',
  'drawbridge.c',
  c_args: strict_warnings,
  dependencies: [polywalk_bake, polywalk_crowd],
)
