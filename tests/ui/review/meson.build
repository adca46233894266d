ui_tests += files('geneticist.c', 'long-work.c', 'newcomer.c', 'threads.c')
