"""Every sentence that a person reads goes through here. docs/architecture.md says how to add one."""

from .catalogue import current_language, speaking
from .formats import clock, day, days, duration, listed
from .messages import deferred, english, joined, number, retold, t, tn, told, translated

__all__ = [
    "clock",
    "current_language",
    "day",
    "days",
    "deferred",
    "duration",
    "english",
    "joined",
    "listed",
    "number",
    "retold",
    "speaking",
    "t",
    "tn",
    "told",
    "translated",
]
