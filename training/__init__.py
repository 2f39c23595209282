"""Trains the learned reader and measures accuracy. Not part of the installed package."""
