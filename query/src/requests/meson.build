request_sources = files('cache.c', 'queue.c', 'serve.c', 'store.c')
