from io import BytesIO

import pytest
from pypdf import PdfWriter

from tests.intake.reading import FIXTURES, read, refusal, zipped

BEES = [
    "u Why do bees dance?",
    "a To give directions.\nThe angle points to the flowers — it’s a map.",
    "u Even in the dark?",
    "a Yes, the others follow by touch.",
]
RTF = r"""{\rtf1\ansi{\fonttbl{\f0 Helvetica;}}{\*\generator Pad;}{\b Me:} Why do bees dance?\par
{\b ChatGPT:} To give directions.\line The angle points to the flowers \u8212? it\'92s a map.\par
Me: Even in the dark?\
ChatGPT: Yes, the others follow by touch.}"""
PAGE = """<!DOCTYPE html><title>Bees</title><nav>Other chat</nav><script>alert("Me: no")</script>
<h5>You said:</h5><div>Why do bees dance?</div><button>Copy</button><h6>ChatGPT said:</h6>
<p>To give <b>directions</b>.<br>The angle points to the flowers &mdash; it&#8217;s a map.</p><!-- note -->
<h5>You said:</h5><div>Even in the dark?</div><h6>ChatGPT said:</h6><p>Yes, the others follow by touch.</p>"""


@pytest.mark.parametrize(
    "content", [FIXTURES / "bees.docx", FIXTURES / "bees.odt", RTF, PAGE], ids=["docx", "odt", "rtf", "html"]
)
def test_documents(content):
    result = read(content)
    assert (result.turns, result.ids) == (BEES, [])


@pytest.mark.parametrize(
    ("head", "body", "text"),
    [
        (r"\ansicpg1251", r"\'cf\'f0\'e8\'e2\'e5\'f2", "Привет"),
        (r"\ansicpg932", r"\'82\'a0\uc2\u12356\'82\'a2", "あい"),
        (r"\ansicpg1252{\fonttbl{\f1\fnil\fcharset238 Arial;}}", r"{\f1\'b3}\'b3", "ł³"),
        (r"\ansicpg99999", r"caf\'e9", "café"),
        ("", "a stray} brace", "a stray brace"),
    ],
)
def test_rtf_loses_no_letter(head, body, text):
    assert read(rf"{{\rtf1\ansi{head} Me: {body}\par ChatGPT: Yes.}}").turns == [f"u {text}", "a Yes."]


def word(body, prolog=""):
    return zipped({"word/document.xml": f'{prolog}<w:document xmlns:w="w">{body}</w:document>'})


def test_word_tables_and_deleted_text():
    cells = ["Me", "Hi</w:t><w:del><w:t> gone</w:t></w:del><w:t>", "AI", "Yes"]
    body = "".join(f"<w:tc><w:p><w:t>{cell}</w:t></w:p></w:tc>" for cell in cells)
    assert read(word(body)).turns == ["u Hi", "a Yes"]


def test_word_files_with_no_text_or_with_entities_are_refused():
    assert "screenshots" in str(refusal(word("<w:p><w:drawing/></w:p>")))
    assert refusal(word("<w:t>&a;</w:t>", '<!DOCTYPE d [<!ENTITY a "Me: Hi">]>')).id == "damaged"


def rewritten(pdf=None, password=None):
    writer, out = PdfWriter(clone_from=pdf and BytesIO(pdf)), BytesIO()
    writer.add_blank_page(200, 200)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(out)
    return out.getvalue()


def test_a_pdf_with_no_text_is_named():
    assert "scanned" in str(refusal(rewritten()))
    assert refusal(b"%PDF-1.7\nnothing").id == "damaged"


@pytest.mark.parametrize("labels", [("<b>Me:</b> ", "<b>Luna:</b> "), ("You said:<br>", "ChatGPT said:<br>")])
def test_a_pdf_printed_by_a_browser(new_page, labels):
    reply = "It is a long reply, which runs over the end of the line and finally flows on to a fifth " * 4
    texts = [text for n in range(20) for text in (f"Question {n}?", f"{reply}end.")]
    page = new_page()
    page.set_content("<title>Bees</title>" + "".join(f"<p>{labels[n % 2]}{t}" for n, t in enumerate(texts)))
    pdf = page.pdf(display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})
    assert read(pdf).turns == [f"{'ua'[n % 2]} {text}" for n, text in enumerate(texts)]

    locked = rewritten(pdf, "secret")
    assert refusal(locked).id == "password-needed"
    assert read(locked, password="secret").ids == ["pages-without-text"]


def test_a_pdf_keeps_lines_that_repeat_from_page_to_page(new_page):
    line = "I am here and I will always be here with you, " * 2 + "and so"
    page = new_page()
    page.set_content("Me: Hi<br>AI: Yes.<br>" + f"{line}<br>" * 300)
    assert read(page.pdf()).turns[1].count(line) == 300
