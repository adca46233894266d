ui_tests += files('evidence.c')
