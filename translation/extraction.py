"""Finds every message: in Python, scripts, pages, codebooks, packs and the safety data."""

import ast
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from secondlook.checkin.packs import BUILT_IN, load_pack
from secondlook.codebook import load_codes
from secondlook.lang.profiles import OTHERS, profiles
from secondlook.models.codebook import Code
from secondlook.site import PACKAGE, sources
from secondlook.site.page_text import reworded
from secondlook.site.pages import render_pages
from secondlook.site.translating import SCRIPT_CALL, reworded_data

_FORMS_TAKEN = {"t": 1, "deferred": 1, "english": 1, "tn": 2}
# Of a code in a codebook, and of one in a check-in pack. The rest is for readers and prompts.
_SHOWN_OF_A_CODE = ("name", "why", "fact", "cause", "definition", "exclusions")
_SHOWN_OF_A_PACKS_CODE = ("name", "why", "framing", "experiment")


@dataclass(frozen=True)
class Found:
    id: str
    plural: str | None = None
    # The names of the parameters that the call gives, where they can be seen.
    given: frozenset[str] | None = None


def messages() -> Iterator[tuple[str, Found]]:
    """Each use of a message, with the file that it is in."""
    root = sources()
    for path in python_files():
        yield from ((_named(path), found) for found in in_python(path.read_text(encoding="utf-8")))
    for path in sorted(root.glob("js/**/*.js")):
        yield from ((_named(path), found) for found in in_script(path.read_text(encoding="utf-8")))
    yield from ((file, Found(text)) for file, texts in _unmarked_text() for text in texts if text)


def python_files() -> list[Path]:
    # All but the one module that passes messages on, and writes none.
    return sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "wording" / "messages.py"})


def in_python(source: str) -> Iterator[Found]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "id", "")
        if function not in _FORMS_TAKEN:
            continue
        forms = [str(form.value) for form in call.args if isinstance(form, ast.Constant)]
        if len(forms) != _FORMS_TAKEN[function]:
            raise ValueError(f"A message must be a plain string, written in the call: {ast.unparse(call)}")
        names = [keyword.arg for keyword in call.keywords]
        given = frozenset(map(str, names)) if function != "deferred" and all(names) else None
        yield Found(forms[0], forms[1] if len(forms) > 1 else None, given)


def in_script(source: str) -> Iterator[Found]:
    for call in SCRIPT_CALL.finditer(source):
        yield Found(json.loads(call[2]), json.loads(call[3]) if call[3] else None)


def _unmarked_text() -> Iterator[tuple[str, list[str]]]:
    shared: set[str] = set()
    # The first page lends its header and footer to all the others, which need not be named for them.
    for name, page in sorted(render_pages(sources()).items(), key=lambda file: file[0] != "index.html"):
        if name.endswith(".html"):
            texts = _seen_by(reworded, page.decode())
            yield name, [text for text in texts if text not in shared]
            shared = shared or set(texts)
    for path in sorted(PACKAGE.glob("safety/data/*.json")):
        yield _named(path), _seen_by(reworded_data, path.name, json.loads(path.read_bytes()))
    yield _named(OTHERS), [profile.name for profile in profiles().values()]
    for code in load_codes().values():
        yield _named(Path(code.file)), _text_of(code, _SHOWN_OF_A_CODE)
    for pack in map(load_pack, BUILT_IN):
        header = Path(pack.codes[0].file).with_name("codebook.toml")
        yield _named(header), [pack.name, *pack.text.model_dump().values()]
        for code in pack.codes:
            questions = getattr(code, "questions", [])
            yield _named(Path(code.file)), [*_text_of(code, _SHOWN_OF_A_PACKS_CODE), *questions]


def _seen_by(reword: Callable[..., object], *content: object) -> list[str]:
    seen: list[str] = []

    def note(text: str) -> str:
        seen.append(text)
        return text

    reword(*content, note)
    return seen


def _text_of(code: Code, fields: tuple[str, ...]) -> list[str]:
    return [*(getattr(code, field) for field in fields), *(rule.reasoning for rule in code.rules)]


def _named(path: Path) -> str:
    return path.resolve().relative_to(sources().resolve()).as_posix()
