"""Finds the faults in a codebook's rules when it loads, not halfway through a corpus."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..models import InputError
from ..models.codebook import Code, Rule
from ..text.grammar import Grammar, PatternError
from ..text.regexes import Regex, RegexError
from ..wording import t


def bad_codebook(file: Path | str, field: str, problem: str) -> InputError:
    return InputError(
        t("{file}, field {field}: {problem}.", file=file, field=field, problem=problem), "bad-codebook"
    )


@contextmanager
def _blaming(file: str, field: str) -> Iterator[None]:
    try:
        yield
    except (PatternError, RegexError) as error:
        raise bad_codebook(file, field, str(error)) from None


def check_lists(lists: Mapping[str, str], files: Mapping[str, str]) -> None:
    grammar = Grammar(lists)
    for name, file in files.items():
        with _blaming(file, f"words.{name}"):
            grammar.parse(f"{{{name}}}")


def check_rules(code: Code) -> None:
    grammar = Grammar(code.words)
    if code.unless is not None:
        with _blaming(code.file, "unless"):
            grammar.parse(code.unless)
    for number, rule in enumerate(code.rules, 1):
        if not rule.patterns and not rule.regex:
            raise bad_codebook(code.file, f"rules[{number}]", t("a rule needs `patterns` or `regex`"))
        for field, pattern in _word_patterns(rule):
            with _blaming(code.file, f"rules[{number}].{field}"):
                if not grammar.parse(pattern).needs:
                    raise PatternError(t("a pattern needs at least one word that is not optional"))
        for position, source in enumerate(rule.regex, 1):
            with _blaming(code.file, f"rules[{number}].regex[{position}]"):
                Regex(source, trusted=False)


def _word_patterns(rule: Rule) -> Iterator[tuple[str, str]]:
    for field in ("patterns", "beside"):
        for position, pattern in enumerate(getattr(rule, field), 1):
            yield f"{field}[{position}]", pattern
    for field in ("unless", "also", "nearby"):
        if getattr(rule, field) is not None:
            yield field, getattr(rule, field)
