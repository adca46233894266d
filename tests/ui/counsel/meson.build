ui_tests += files('counsellor.c')
