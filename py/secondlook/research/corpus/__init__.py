"""Corpus runs. Unlike the stages, this part works with files, processes and the network."""
