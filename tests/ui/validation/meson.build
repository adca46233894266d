ui_tests += files('validation-page.c')
