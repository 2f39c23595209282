"""Second Look points at the passages of a chatbot conversation that match patterns found in harmful chats."""

from .library import analyze
from .models import InputError, Report

__version__ = "0.1.0"
__all__ = ["InputError", "Report", "analyze"]
