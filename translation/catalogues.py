"""The gettext files: the template, each language's messages.po, and what is compiled from it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from secondlook.site.page_text import TAG
from secondlook.wording.catalogue import COMPILED, Catalogue
from secondlook.wording.messages import CONTEXT, PLACEHOLDER

from .extraction import Found

TEMPLATE = "messages.pot"
TRANSLATIONS = "messages.po"


def template_of(found: Iterable[tuple[str, Found]]) -> Catalog:
    template = Catalog(project="Second Look")
    for file, message in found:
        marked = CONTEXT.match(message.id)
        context, one = marked[1] if marked else None, CONTEXT.sub("", message.id)
        id = (one, CONTEXT.sub("", message.plural)) if message.plural else one
        if (known := template.get(one, context)) and known.id != id:
            raise ValueError(f"{file}: {message.id!r} is used elsewhere with another plural.")
        # No line numbers, so that the file changes only when a message does.
        template.add(id, context=context, locations=[(file, 0)])
    return template


def generated_files(template: Catalog, folder: Path) -> dict[Path, bytes]:
    """The template, and the two files of each language that has a messages.po."""
    files = {folder / TEMPLATE: _written(template, omit_header=True)}
    for path in sorted(folder.glob(f"*/{TRANSLATIONS}")):
        translations = _updated(path, template)
        files[path] = _written(translations, omit_header=False)
        content = json.dumps(asdict(compiled(translations)), ensure_ascii=False, indent=1)
        files[path.with_name(COMPILED)] = f"{content}\n".encode()
    return files


def faults(template: Catalog, folder: Path) -> Iterator[tuple[str, str, str]]:
    """The language, the message and its fault, of each translation that is left out."""
    for path in sorted(folder.glob(f"*/{TRANSLATIONS}")):
        for message in _updated(path, template):
            if message.id and (fault := _fault(message)):
                yield path.parent.name, key(message), fault


def compiled(translations: Catalog) -> Catalogue:
    """A message with a fault stays English."""
    return Catalogue(
        language=str(translations.locale).replace("_", "-"),
        name=(Locale.parse(translations.locale).get_display_name() or "").title(),
        plural=translations.plural_expr,
        thousands=get_group_symbol(translations.locale),
        decimal=get_decimal_symbol(translations.locale),
        messages={key(each): forms(each.string) for each in translations if each.id and not _fault(each)},
    )


def key(message: Message) -> str:
    """The id as the source writes it."""
    return (f"{message.context}|" if message.context else "") + forms(message.id)[0]


def forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _fault(message: Message) -> str | None:
    if not all(forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "stale"
    original = forms(message.id)[-1]
    # A form for exactly one may spell its number out.
    optional = {"count"} if message.pluralizable else set()
    for form in forms(message.string):
        if {*PLACEHOLDER.findall(form), *optional} != {*PLACEHOLDER.findall(original), *optional}:
            return "its parameters differ"
        if sorted(TAG.findall(form)) != sorted(TAG.findall(original)):
            return "its elements differ"
    return None


def _updated(path: Path, template: Catalog) -> Catalog:
    with path.open("rb") as file:
        translations = read_po(file, locale=path.parent.name.replace("-", "_"), abort_invalid=True)
    translations.project = template.project
    translations.update(template, update_creation_date=False)
    return translations


def _written(catalog: Catalog, *, omit_header: bool) -> bytes:
    for entry in catalog:
        # Babel takes "95% of" for a format of another kind.
        entry.flags.discard("python-format")
    content = BytesIO()
    write_po(content, catalog, width=110, omit_header=omit_header, ignore_obsolete=True)
    return content.getvalue().rstrip() + b"\n"
