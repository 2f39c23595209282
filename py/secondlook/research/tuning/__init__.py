"""Improves a language model's prompt by measurement."""
