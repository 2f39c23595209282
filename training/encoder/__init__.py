"""Builds the encoder: vocabulary, examples, fitting, export and thresholds. `scripts/train` runs them."""
