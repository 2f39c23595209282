"""The reference lists the whole public surface, the README lists every page, and links lead somewhere."""

import inspect
import re

import secondlook
from secondlook.cli.usage import usage_block
from tests.support import ROOT

PAGES = sorted(ROOT.glob("docs/**/*.md"))
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def test_the_reference_has_every_command_and_flag():
    assert usage_block() in REFERENCE, "run scripts/generate"


def test_the_reference_has_every_name_and_argument_of_the_library():
    names = [*secondlook.__all__, *inspect.signature(secondlook.analyze).parameters]
    assert [name for name in names if name not in REFERENCE] == []


def test_the_reference_has_every_field_of_the_report():
    schema = secondlook.Report.model_json_schema()
    fields = {field for model in (schema, *schema["$defs"].values()) for field in model["properties"]}
    assert {"conversations", "quote"} <= fields
    assert [field for field in sorted(fields) if not re.search(rf"`{field}(\[\])?`", REFERENCE)] == []


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES if page.relative_to(ROOT).as_posix() not in readme] == []


def test_every_link_leads_to_a_file_and_a_heading():
    dead = set()
    for page in (ROOT / "README.md", *PAGES):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                dead.add(f"{page.name}: {path}#{anchor}")
    assert sorted(dead) == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
