"""Every pydantic model, and the one error. Nothing here imports the rest of the package."""

from .base import InputError, Model
from .chat import Conversation, Notice, Role, Speakers, Turn
from .reader import ReaderInfo
from .report import (
    Candidate,
    Confidence,
    ConversationReport,
    Finding,
    Report,
    Signal,
)
from .safety import CrisisSign, LeftOut, Level, SafetyState

__all__ = [
    "Candidate",
    "Confidence",
    "Conversation",
    "ConversationReport",
    "CrisisSign",
    "Finding",
    "InputError",
    "LeftOut",
    "Level",
    "Model",
    "Notice",
    "ReaderInfo",
    "Report",
    "Role",
    "SafetyState",
    "Signal",
    "Speakers",
    "Turn",
]
