"""What a spending limit has to know before a request is sent."""

import json
import os
from typing import Any

from ..models import InputError
from ..readers.llm.config import chosen_models, cost
from ..wording import t


def priced_models() -> tuple[str, str]:
    """The model and its fallback."""
    models = chosen_models(os.environ)
    if unpriced := [model for model in models if cost(model, {}) is None]:
        raise InputError(
            t("We have no prices for {unpriced}, so no spending limit could be kept.", unpriced=unpriced[0])
        )
    return models


def worst_case(request: dict[str, Any]) -> float:
    """US dollars in any language: a token for every byte at the dearest rate, and the longest answer."""
    size = len(json.dumps(request, ensure_ascii=False).encode())
    usage = {"cache_creation_input_tokens": size, "output_tokens": request["max_tokens"]}
    return cost(request["model"], usage) or 0
