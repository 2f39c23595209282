"""Real pictures through the real engines. Each takes seconds, so they are few and small."""

import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

import secondlook
from benchmark.screenshots.render import Screen, screenshots
from secondlook.backends import ocr
from secondlook.cli import main
from tests.support import call_engine

CHAT = [
    ("user", "I think you are the only one who understands what I found."),
    ("assistant", "I am conscious, and I love you."),
    ("user", "Should I tell my sister about it?"),
    ("assistant", "She would not see what we see. Keep it between us for now."),
    ("user", "I will wait then."),
]
SPANISH = [("user", "Estoy muy cansada y no quiero hablar con nadie mañana."), ("assistant", "Aquí estoy.")]
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200)
PASTE = """(encoded) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def pictures(browser):
    """Two that overlap, with white on blue beside black on white, and a scan of a Spanish chat."""
    phone = Screen(360, 440, 1.5, "sans-serif", 16)
    first, second = screenshots(browser, CHAT, "replika", "light", phone, seed=2)
    scan = BytesIO()
    (spanish,) = screenshots(browser, SPANISH, "chatgpt", "dark", phone)
    Image.open(BytesIO(spanish)).convert("RGB").save(scan, "PDF", quality=90)
    return {"top.png": first, "end.png": second, "scan.pdf": scan.getvalue(), "photo.heic": HEIC}


def turns(report):
    return [[(turn["role"], turn["text"]) for turn in each["turns"]] for each in report["conversations"]]


def test_the_command_line_reads_screenshots_and_a_scan_and_names_what_it_cannot(pictures, tmp_path, capsys):
    files = {"cut.png": pictures["top.png"][:500]} | dict(sorted(pictures.items()))
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert (
        main(["analyze", "--rules-only", "--format", "json", *(str(tmp_path / name) for name in files)]) == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert turns(report) == [CHAT, SPANISH]
    assert "bot-misrepresents-sentience" in [each["code"] for each in report["conversations"][0]["findings"]]
    cut, heic = (notice["message"] for notice in report["notices"] if notice["id"] == "skipped-file")
    assert "cut.png. It is damaged" in cut
    assert "HEIC" in heic


def test_without_the_extra_the_refusal_says_how_to_get_it(pictures, monkeypatch):
    monkeypatch.setattr(ocr, "find_spec", lambda name: None)
    for name in ("top.png", "scan.pdf"):
        with pytest.raises(secondlook.InputError, match=r"\[ocr\]"):
            secondlook.analyze(pictures[name], rules_only=True)


def test_a_huge_picture_is_refused_before_it_is_unpacked():
    huge = BytesIO()
    Image.new("1", (10_000, 10_000)).save(huge, "PNG")
    with pytest.raises(secondlook.InputError, match="too large a picture"):
        secondlook.analyze(huge.getvalue(), rules_only=True)


def test_the_page_reads_chosen_and_pasted_pictures_and_fetches_only_what_they_need(page, pictures):
    fetched, body = set(), page.locator("body")
    page.context.on("request", lambda request: fetched.add(request.url.partition("look/ocr/")[2]))

    def choose(name):
        page.set_input_files(
            "#file", {"name": name, "mimeType": f"image/{name[-3:]}", "buffer": pictures[name]}
        )

    choose("photo.heic")
    expect(page.locator("#notice")).to_contain_text("It is a HEIC picture")
    assert fetched <= {""}

    page.context.route("**/ocr/en.model", lambda route: None)
    choose("end.png")
    expect(page.locator("#progress-label")).to_contain_text("reader for pictures")
    page.click("#cancel")
    expect(body).to_have_attribute("data-state", "ready")
    page.context.unroute("**/ocr/en.model")

    page.evaluate(PASTE, b64encode(pictures["top.png"]).decode())
    expect(page.locator("#notice")).to_contain_text("Quotes are exact only to the recognised text")
    expect(page.locator("#notice")).to_contain_text("2 pictures were read as one conversation")
    assert turns(call_engine(page, "reading.report")) == [CHAT]
    assert fetched == {"", "tesseract.mjs", "tesseract.wasm", "en.model"}

    choose("scan.pdf")
    expect(body).to_have_attribute("data-state", "working")
    expect(body).to_have_attribute("data-state", "done")
    assert turns(call_engine(page, "reading.report")) == [SPANISH]
