"""Reads the data that the encoder learns from and is measured on. training/data/README.md describes it."""
