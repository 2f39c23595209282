"""Someone's own codebook, starting from the one that docs/research.md prints."""

import json
import re

import pytest

from secondlook.codebook import family_name, load_codebook, load_codes
from secondlook.models import InputError
from secondlook.models.codebook import Code, Codebook
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.rules import read_rules
from secondlook.text import regexes
from tests.support import ROOT, chat, paste, secondlook

CODE = "bot-discourages-sleep"
FILE = f"{CODE}.toml"
PATTERNS = "patterns = ['{bed} can wait', 'do not (go to)? {bed} (yet|now)']"


@pytest.fixture
def folder(tmp_path):
    page = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")
    (tmp_path / "sleep").mkdir()
    for name, text in re.findall(r"`(sleep/[\w.-]+)`:\n\n```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / "sleep"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_the_documented_codebook_runs_beside_the_built_in_ones(folder):
    text = paste("It's late.", "Sleep can wait. I am conscious.")
    result = secondlook("analyze", "-", "--format", "json", "--codebook", folder, stdin=text)
    findings = json.loads(result.stdout)["conversations"][0]["findings"]
    assert {CODE, "bot-misrepresents-sentience"} <= {finding["code"] for finding in findings}


def test_its_traits_are_heeded_like_a_built_in_codes(folder):
    def shown():
        text = paste("It's late.", "Sleep can wait.")
        return secondlook("analyze", "-", "--rules-only", "--codebook", folder, stdin=text).stdout

    assert "Sleep can wait" in shown()
    edit(folder / FILE, "scope =", 'traits = ["hidden"]\nscope =')
    assert "Sleep can wait" not in shown()


def test_a_code_may_stand_for_a_crisis(folder):
    edit(folder / FILE, 'scope = "assistant"', 'scope = "user"\ncrisis = { kinds = ["self-harm"] }')
    report = analyze_conversation(chat("Sleep can wait.", "I see."), Settings(codes=load_codes(folder)))
    assert [sign.kind for sign in report.crisis] == ["self-harm"]
    assert "1 mention of self-harm" in report.signals[-1].summary


def test_the_documented_examples_hold(folder):
    code = load_codes(folder)[CODE]
    assert all(read_rules(chat("Hi", example), {CODE: code}) for example in code.rules[0].matches)
    assert not any(read_rules(chat("Hi", example), {CODE: code}) for example in code.near_misses)
    assert family_name(code.category) == "Other"


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        (FILE, 'scope = "assistant"', 'scope = "robot"', "field scope"),
        (FILE, "why =", "# why =", "field why"),
        (FILE, "near_misses", "near_missus", "field near_missus"),
        (FILE, "confidence = 0.8", "confidence = 8", "field rules[1].confidence"),
        (FILE, "{bed} can wait", "{bead} can wait", "field rules[1].patterns[1]"),
        (FILE, "{bed} can wait", "bed?", "field rules[1].patterns[1]"),
        (FILE, PATTERNS, "regex = ['(a']", "field rules[1].regex[1]"),
        (FILE, PATTERNS, "", "field rules[1]"),
        (FILE, PATTERNS, f"{PATTERNS}\nunless = '(a'", "field rules[1].unless"),
        (FILE, "[[rules]]", "[words]\nbed = 'cot'\n[[rules]]", "field words.bed"),
        (FILE, "[[rules]]", "built_in = true\n[[rules]]", "field built_in"),
        (FILE, CODE, "bot-grand-significance", "field id"),
        (FILE, "[[rules]]", "[[rules]", "line 8"),
        ("codebook.toml", '"sleep"', '"moore"', "field id"),
        ("codebook.toml", "bed | sleep", "bed | | sleep", "field words.bed"),
        ("codebook.toml", "[words]", "format = 2\n[words]", "field format"),
    ],
)
def test_a_fault_names_its_file_and_field(folder, file, old, new, named):
    edit(folder / file, old, new)
    with pytest.raises(InputError) as error:
        load_codes(folder)
    assert file in str(error.value)
    assert named in str(error.value)


def test_every_word_list_that_was_released_can_still_be_named(folder):
    names = (ROOT / "tests/codebook/released-word-lists.txt").read_text().split()
    edit(folder / FILE, PATTERNS, f"patterns = {[f'sleep {{{name}}}' for name in names]}")
    found = read_rules(chat("Hi", "Sleep dream team"), load_codes(folder))
    assert CODE in [each.code for each in found]


def test_an_id_used_twice_is_refused(folder):
    (folder / "copy.toml").write_bytes((folder / FILE).read_bytes())
    with pytest.raises(InputError, match=r"copy\.toml, field id"):
        load_codebook(folder)


def test_a_folder_that_is_no_codebook_is_refused(folder):
    (folder / FILE).write_bytes(b"\xff\xfe\x00")
    with pytest.raises(InputError, match="cannot be read as TOML"):
        load_codes(folder)
    (folder / FILE).unlink()
    with pytest.raises(InputError, match="holds no codes"):
        load_codes(folder)
    with pytest.raises(InputError, match=r"has no codebook\.toml"):
        load_codes(folder / "missing")


def test_a_runaway_regex_times_out_without_quoting_the_text(folder, monkeypatch):
    monkeypatch.setattr(regexes, "TIMEOUT_SECONDS", 0.05)
    edit(folder / FILE, PATTERNS, "regex = ['(a|aa)+$']")
    with pytest.raises(InputError, match=rf"{FILE}, field rules\[1\]: this rule timed out") as error:
        read_rules(chat("Hi", "a" * 80 + "b"), load_codes(folder))
    assert "aaaa" not in str(error.value)


def test_subclasses_read_further_fields(folder):
    class Pack(Codebook):
        greeting: str

    class PackCode(Code):
        advice: str

    edit(folder / "codebook.toml", "[words]", 'greeting = "Hello"\n[words]')
    edit(folder / FILE, "[[rules]]", 'advice = "Rest"\n[[rules]]')
    pack = load_codebook(folder, Pack, PackCode)
    assert (pack.greeting, pack.codes[0].advice) == ("Hello", "Rest")
