detour_sources = files(
  'borders.c',
  'cut.c',
  'deal.c',
  'export.c',
  'import.c',
  'read.c',
  'tree.c',
  'write.c',
)
