ui_tests += files('manager.c')
