"""Finds the messages in the source, without running it."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

_STRING = r'"(?:[^"\\\n]|\\.)*"'
# A call of t, tx or tn, up to the end of its message. ESLint allows no other way of writing one.
SCRIPT_CALL = re.compile(rf"(?<![\w.$])(t[nx]?)\(\s*({_STRING})(?:,\s*({_STRING}))?")
_FORMS_TAKEN = {"t": 1, "deferred": 1, "english": 1, "tn": 2}


@dataclass(frozen=True)
class Found:
    id: str
    plural: str | None = None
    # The names of the parameters that the call gives, where they can be seen.
    given: frozenset[str] | None = None


def in_python(source: str) -> Iterator[Found]:
    for call in ast.walk(ast.parse(source)):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            continue
        if call.func.id not in _FORMS_TAKEN:
            continue
        forms = [form.value for form in call.args if isinstance(form, ast.Constant)]
        if len(forms) != _FORMS_TAKEN[call.func.id]:
            raise ValueError(f"Line {call.lineno}: a message must be a plain string, written in the call.")
        names = [keyword.arg for keyword in call.keywords]
        seen = call.func.id != "deferred" and all(names)
        plural = str(forms[1]) if len(forms) > 1 else None
        yield Found(str(forms[0]), plural, frozenset(map(str, names)) if seen else None)


def in_script(source: str) -> Iterator[Found]:
    for call in SCRIPT_CALL.finditer(source):
        yield Found(json.loads(call[2]), json.loads(call[3]) if call[3] else None)
