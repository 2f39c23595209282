"""Measures speed and size as ratios taken in one run. See docs/architecture.md."""
