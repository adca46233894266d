core_resources = [
  gnome.compile_resources('core-resources', 'core.gresource.xml', c_name: 'core', source_dir: ['.', '..']),
  gnome.compile_resources('migrations', 'migrations.gresource.xml', c_name: 'migrations'),
]
