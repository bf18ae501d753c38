"""What people write and keep: presets, rule files, fleet files and game records."""
