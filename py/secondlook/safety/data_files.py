"""The JSON files that Python, the page and the function all read."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load(name: str) -> Any:
    return json.loads((files(__package__) / "data" / f"{name}.json").read_bytes())
