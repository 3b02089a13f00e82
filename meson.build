project(
  'polywalk', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'cpp_std=c++17', 'buildtype=release', 'warning_level=3'],
)

compiler = meson.get_compiler('c')
pkgconfig = import('pkgconfig')
maths = compiler.find_library('m', required: false)
threads = dependency('threads')

# Fused multiply-adds round differently, and the same input must give the same bytes everywhere.
add_project_arguments(compiler.get_supported_arguments('-ffp-contract=off', '-fno-math-errno'), language: 'c')

strict_warnings = compiler.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wdouble-promotion', '-Wformat=2', '-Wundef', '-Wvla', '-Wcast-qual',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wwrite-strings',
)

# Private headers are included by their path from here, as in "common/src/fail.h".
private_headers = include_directories('.')

library_options = {
  'c_args': strict_warnings,
  'gnu_symbol_visibility': 'hidden',
  'version': meson.project_version(),
  'install': true,
}

# Each library gives `polywalk_NAME` to link like a user, and `polywalk_NAME_static` for the programs here.
subdir('common')
subdir('bake')
subdir('query')

cjson = dependency('libcjson', required: get_option('tools'))
stb = dependency('stb', required: get_option('tools'))
if cjson.found() and stb.found()
  subdir('tools')
  subdir('data')
  cmocka = dependency('cmocka', required: get_option('tests'))
  if cmocka.found()
    subdir('tests')
  endif
elif get_option('tests').enabled()
  error('The tests need the tools, which need cJSON and stb.')
endif
