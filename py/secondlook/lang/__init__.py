"""Everything that differs by language, in a folder for each."""
