"""Measures the shipped readers on the frozen test set, and writes the figures into docs/model-card.md."""
