export_sources = files('output.c')
