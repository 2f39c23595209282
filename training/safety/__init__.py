"""Trains and measures the safety stage."""
