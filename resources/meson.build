core_resources = gnome.compile_resources('core-resources', 'core.gresource.xml', c_name: 'core', source_dir: ['.', '..'])
