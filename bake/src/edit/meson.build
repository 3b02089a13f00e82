edit_sources = []
edit_kernels = []
