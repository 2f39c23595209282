"""Keeps the message catalogue and its translations in step with the source. Needs Babel."""
