"""The workbench: run a corpus, review it, and measure readers and coders against each other."""
