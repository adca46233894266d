ui_sources += files(
  'account.c',
  'case-frame.c',
  'idle.c',
  'opening.c',
  'preferences.c',
  'shortcuts.c',
  'sidebar-row.c',
  'sidebar.c',
  'sign-in.c',
  'welcome.c',
  'window-commands.c',
  'workspace.c',
)
