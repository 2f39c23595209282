"""How a sentence was made, so that it can be given again in another language."""

from typing import Any

from pydantic import Field

from .base import Model


class Wording(Model):
    # As in gettext, a message's id is its English text.
    id: str
    # The English plural, of a message whose form depends on the parameter `count`.
    plural: str | None = None
    params: dict[str, "int | float | str | Wording"] = Field(default_factory=dict)


class Worded(str):
    """Finished text that remembers its wording. Any operation on it gives a plain string."""

    wording: dict[str, Any]

    def __str__(self) -> str:
        # So that `str(error)` keeps the wording too.
        return self


def with_wording(fields: Any, name: str) -> Any:
    """A model's fields, with the wording of the text in one of them."""
    if isinstance(fields, dict) and isinstance(fields.get(name), Worded):
        return fields | {"wording": fields[name].wording}
    return fields
