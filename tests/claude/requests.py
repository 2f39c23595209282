from secondlook.backends.anthropic import Anthropic, message_params
from secondlook.readers.llm.reader import LanguageModelReader


def window_params(model, window):
    """What the command line would send."""
    return message_params(model, LanguageModelReader(Anthropic()).question(window))
