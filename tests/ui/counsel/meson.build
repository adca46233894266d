ui_tests += files()
