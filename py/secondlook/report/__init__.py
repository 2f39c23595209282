"""The report stage: what people are shown, in a page, a terminal or a file."""
