ui_tests += files('geneticist.c', 'newcomer.c')
