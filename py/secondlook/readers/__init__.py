"""Readers turn a conversation into candidates and signs of crisis."""

from .protocol import Reader, Reading

__all__ = ["Reader", "Reading"]
