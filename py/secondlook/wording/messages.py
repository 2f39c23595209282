"""Looks a message up and fills in its parameters. js/wording.js does the same for the page."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from ..models.wording import Worded, Wording
from .catalogue import current_catalogue

Param = str | int | float | PurePath | Exception

PLACEHOLDER = re.compile(r"\{(\w+)\}")
# "date|To" is shown as "To". It is translated apart from any other "To".
CONTEXT = re.compile(r"^([a-z ]+)\|")
# No translation is this many times longer than its original.
_MOST_GROWTH = 10


def t(id: str, /, **params: Param) -> str:
    """A message in the current language."""
    return _worded({"id": id}, _form(id), params)


def tn(id: str, plural: str, /, *, count: int | float, **params: Param) -> str:
    """A message whose form depends on a count."""
    return _worded({"id": id, "plural": plural}, _form(id, plural, count), {"count": count, **params})


def deferred(id: str, /) -> Callable[..., str]:
    """For a constant or a table, which is made before the language is known. Call it to get the text."""
    return partial(t, id)


def english(id: str, /) -> str:
    """Marks text that is kept in English, as a report keeps a fixed reason, and `translated` when shown."""
    return id


def translated(text: str) -> str:
    """Text from a data file, such as a code's name. What the catalogue lacks is shown as it was written."""
    return current_catalogue().messages.get(text, [text])[0]


def told(text: str) -> str:
    """The same for a parameter, which a stored sentence can then give in another language."""
    return t(text)


def joined(parts: Iterable[str], separator: str = " ") -> str:
    """Whole sentences, or items, one after another. Unlike `str.join`, it keeps their wording."""
    params = {str(place): part for place, part in enumerate(filter(None, parts))}
    if len(params) == 1:
        return params["0"]
    id = separator.join(f"{{{place}}}" for place in params)
    return _worded({"id": id}, id, params)


def number(value: int | float, places: int | None = None) -> str:
    """With the language's separators. A number given as a parameter needs this only to fix its places."""
    if places is not None:
        digits = f"{value:,.{places}f}"
    else:
        digits = f"{value:,}" if isinstance(value, int) else f"{value:,.3f}".rstrip("0").rstrip(".")
    catalogue = current_catalogue()
    return catalogue.decimal.join(part.replace(",", catalogue.thousands) for part in digits.split("."))


def retold(text: str, wording: Wording | None) -> str:
    """Stored text in the current language. Without a wording that works, it stays as it was stored."""
    try:
        return _retell(wording, _MOST_GROWTH * (len(text) + 10)) if wording else text
    except (KeyError, ValueError, OverflowError):
        return text


def _retell(wording: Wording, longest: int) -> str:
    params = {
        name: _retell(value, longest) if isinstance(value, Wording) else value
        for name, value in wording.params.items()
    }
    form = _form(wording.id, wording.plural, float(params["count"]) if wording.plural else 1)
    # A stored file may come from anywhere, and repeated parameters could multiply without end.
    if sum(len(str(params[name])) for name in PLACEHOLDER.findall(form)) > longest:
        raise ValueError
    return _worded({"id": wording.id, "plural": wording.plural}, form, params)


def _form(id: str, plural: str | None = None, count: int | float = 1) -> str:
    catalogue = current_catalogue()
    forms = catalogue.messages.get(id)
    if not forms:
        return CONTEXT.sub("", id if plural is None or count == 1 else plural)
    # gettext counts in whole numbers, so a fraction takes the form of two.
    return forms[catalogue.plural_form(int(count) if count == int(count) else 2)] if plural else forms[0]


def _worded(message: dict[str, Any], form: str, given: Mapping[str, Param]) -> str:
    params = {name: value if isinstance(value, int | float) else str(value) for name, value in given.items()}

    def filled(placeholder: re.Match[str]) -> str:
        value = params[placeholder[1]]
        return value if isinstance(value, str) else number(value)

    # One pass, so braces in a person's text stay text.
    text = Worded(PLACEHOLDER.sub(filled, form))
    kept = {name: value.wording if isinstance(value, Worded) else value for name, value in params.items()}
    text.wording = message | {"params": kept}
    return text
