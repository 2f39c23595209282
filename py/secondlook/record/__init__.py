"""The record: events that the person told of, when they happened, and who was mentioned."""

from .events import add_events

__all__ = ["add_events"]
