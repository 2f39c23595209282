"""Second Look points at the passages of a chatbot conversation that match patterns found in harmful chats."""

from ._version import __version__
from .library import analyze
from .models import InputError, Report

__all__ = ["InputError", "Report", "__version__", "analyze"]
