"""A pseudo-locale: every message in accented letters, so that plain ones show what bypasses the catalogue."""

import re
import string

from babel.messages import Catalog

from secondlook.site.page_text import TAG
from secondlook.wording.catalogue import Catalogue
from secondlook.wording.messages import PLACEHOLDER

from .catalogues import forms, key

_ACCENTED = str.maketrans(string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_KEPT_OR_LETTER = re.compile(f"{PLACEHOLDER.pattern}|{TAG.pattern}|(?P<letter>[A-Za-z])")


def pseudo_catalogue(template: Catalog) -> Catalogue:
    messages = {key(message): [*map(_accented, forms(message.id))] for message in template if message.id}
    return Catalogue("en-XA", messages=messages, name=_accented("Pseudo"))


def _accented(text: str) -> str:
    return _KEPT_OR_LETTER.sub(lambda part: part[0].translate(_ACCENTED) if part["letter"] else part[0], text)
