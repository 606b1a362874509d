"""The `regcore` command: copy, open, build, export and mark the lessons."""
