"""One parser per kind of file. Each has `read(file)`, and is imported only when the registry needs it."""
