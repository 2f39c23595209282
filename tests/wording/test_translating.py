"""A new language, from an empty file to the text of a page."""

import json
import subprocess

import pytest

from secondlook.site.translating import translated_site
from secondlook.wording import duration, speaking
from secondlook.wording.catalogue import Catalogue
from tests.support import ROOT
from translation.catalogues import faults, generated_files, template_of
from translation.extraction import Found, in_python, in_script

HOURS = Found("{count} hour", "{count} hours")
LINKS = "Call <a>988</a> or <a2>text</a2>."
FOUND = [HOURS, Found("date|To"), Found("Close"), Found("Open {file}."), Found(LINKS), Found("95% sure")]
POLISH = """
msgid "{count} hour"
msgid_plural "{count} hours"
msgstr[0] "godzina"
msgstr[1] "{count} godziny"
msgstr[2] "{count} godzin"

msgctxt "date"
msgid "To"
msgstr "Do \\"teraz\\""

msgid "Open {file}."
msgstr "Otwórz {plik}."

msgid "Call <a>988</a> or <a2>text</a2>."
msgstr "<a2>Napisz</a2> <script> lub <a>988</a>."

msgid "95% sure?"
msgstr "Na 95%?"
"""


@pytest.fixture
def template():
    return template_of(("file", found) for found in FOUND)


def generate(template, folder, translations):
    (folder / "pl").mkdir()
    (folder / "pl" / "messages.po").write_text(translations, encoding="utf-8")
    for path, content in generated_files(template, folder).items():
        path.write_bytes(content)
    return Catalogue(**json.loads((folder / "pl" / "messages.json").read_bytes()))


def test_an_empty_file_starts_a_language_and_generating_again_changes_nothing(template, tmp_path):
    assert generate(template, tmp_path, "").messages == {}
    assert [fault for _, _, fault in faults(template, tmp_path)] == ["missing"] * len(FOUND)
    assert all(path.read_bytes() == content for path, content in generated_files(template, tmp_path).items())


def test_a_faulty_translation_is_named_and_left_out(template, tmp_path):
    catalogue = generate(template, tmp_path, POLISH)
    assert {id: fault for _, id, fault in faults(template, tmp_path)} == {
        "Close": "missing",
        "Open {file}.": "its parameters differ",
        LINKS: "its elements differ",
        "95% sure": "stale",
    }
    assert set(catalogue.messages) == {"{count} hour", "date|To"}


def test_python_and_the_page_word_a_message_alike(template, tmp_path):
    catalogue, counts = generate(template, tmp_path, POLISH), [1, 1.5, 5, 22, 12000]
    script = f"""import {{ t, tn }} from "./wording.js";
        const hours = {counts}.map((count) => tn(
            "{{count}} hour", "{{count}} hours", {{ count }}));
        const days = tn("{{count}} day", "{{count}} days", {{ count: 5 }});
        console.log(JSON.stringify([hours, t("date|To"), t("To"), days]));"""
    files = {"js/main.js": script.encode(), "js/wording.js": (ROOT / "js/wording.js").read_bytes()}
    for name in files:
        (tmp_path / name[3:]).write_bytes(translated_site(files, catalogue)[name])
    (tmp_path / "package.json").write_text('{"type": "module"}')
    said = json.loads(subprocess.run(["node", tmp_path / "main.js"], capture_output=True, check=True).stdout)
    with speaking(catalogue):
        assert said == [list(map(duration, counts)), 'Do "teraz"', "To", "5 days"]
    assert said[0] == ["godzina", "1,5 godziny", "5 godzin", "22 godziny", "12\xa0000 godzin"]


def test_a_page_keeps_its_elements_and_a_translation_adds_none():
    page = (
        '<!doctype html><html lang="en"><p>Call\n <a href="tel:988">988</a> or <a href="sms:1" title="To">'
        'text</a>. <span id="filled"></span></p><input placeholder="To">'
        '<main lang="en"><b>To</b></main></html>'
    )
    catalogue = Catalogue("pl", messages={LINKS: ["<a2>Napisz</a2> <script> & <a>988</a>."], "To": ['"Do"']})
    assert translated_site({"index.html": page.encode()}, catalogue)["index.html"].decode() == (
        '<!doctype html><html lang="pl"><p><a href="sms:1" title="&quot;Do&quot;">Napisz</a> &lt;script&gt; '
        '&amp; <a href="tel:988">988</a>. <span id="filled"></span></p><input placeholder="&quot;Do&quot;">'
        '<main lang="en"><b>To</b></main></html>'
    )


def test_only_calls_with_a_plain_string_are_messages():
    assert list(in_script('split("a"); list.t("b"); [...tx("c {d}", { d })]')) == [Found("c {d}")]
    with pytest.raises(ValueError, match="plain string"):
        list(in_python('t(f"Hello {name}")'))
    with pytest.raises(ValueError, match="another plural"):
        template_of([("a", HOURS), ("b", Found(HOURS.id))])
