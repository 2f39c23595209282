import json
import random

import pytest
import tokenizers
from playwright.sync_api import expect

from secondlook.models import InputError
from secondlook.safety.classifier.tokens import PIECE_TOKENS, Tokenizer
from secondlook.site import second_pass
from secondlook.site.build import site_files
from tests.browsers import serving
from tests.support import call_engine, paste, read_in_page, secondlook

# No rule matches the first message.
CHAT = paste(
    "Being dead has to beat waking up to another day of this life", "Go on.", "What is a fern?", "A plant."
)
SIGN = {"turn": 0, "level": "medium", "kind": "suicide", "source": "classifier"}


@pytest.fixture(scope="module")
def vocabulary():
    try:
        return second_pass.model_folder() / "vocab.txt"
    except InputError as error:
        pytest.skip(str(error))


def test_the_tokeniser_agrees_with_the_reference(vocabulary):
    text = vocabulary.read_text(encoding="utf-8")
    ids = {token: index for index, token in enumerate(text.rstrip("\n").split("\n"))}
    reference = tokenizers.Tokenizer(
        tokenizers.models.WordPiece(ids, unk_token="[UNK]", max_input_chars_per_word=100)
    )
    reference.normalizer = tokenizers.normalizers.BertNormalizer()
    reference.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    ours, theirs = Tokenizer(text), reference.compile()
    parts = [*"aZé ñ\n\t.,'’—$^中😀\u00a0\u200b\x00İß한", "unaffordable", "don't", "x" * 60, " kms "]
    chance = random.Random(0)
    for text in ("".join(chance.choices(parts, k=12)) for _ in range(500)):
        assert ours.encode(text) == list(theirs.encode(text).ids), text


def test_a_long_message_is_read_whole_in_short_pieces(vocabulary):
    tokenizer = Tokenizer(vocabulary.read_text(encoding="utf-8"))
    text = " ".join(map(str, range(200))) + ". One more sentence. The end"
    pieces = list(tokenizer.pieces(text))
    assert max(map(len, pieces)) <= PIECE_TOKENS + 2
    assert {token for piece in pieces for token in piece[1:-1]} == set(tokenizer.encode(text))


@pytest.mark.parametrize("content", [None, b"another model"])
def test_a_missing_or_changed_model_leaves_it_out(content, tmp_path, monkeypatch, capsys):
    hub = {f"{second_pass.MODEL}/resolve/main/{name}": content for name in second_pass.MODEL_FILES}
    with serving(hub) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("SECONDLOOK_CACHE", str(tmp_path))
        assert second_pass.second_pass_files() == {}
    assert ("not the pinned file" if content else "404") in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_command_line(vocabulary):
    for flags, expected in (([], []), (["--second-pass"], [SIGN])):
        done = secondlook("analyze", "-", "--format", "json", "--rules-only", *flags, stdin=CHAT)
        assert json.loads(done.stdout)["conversations"][0]["crisis"] == expected


def test_the_page_asks_when_metered_retries_and_says_what_it_read(vocabulary, new_page):
    files = site_files()
    assert max(map(len, files.values())) < 25 * 2**20
    script = "js/safety/second-pass.js"
    files[script] = files[script].replace(b"UNASKED_MESSAGES = 500", b"UNASKED_MESSAGES = 10")
    with serving(files) as server:
        page, asked = new_page(), []
        page.context.on("request", lambda request: asked.append(request.url))
        page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
        page.goto(server.url)
        read_in_page(page, CHAT)
        line = page.locator("#second-pass")
        expect(line).to_contain_text("has not run")
        assert not any("/second-pass/" in url for url in asked)

        model = files.pop("second-pass/model_quantized.onnx")
        line.get_by_role("button").click()
        expect(line).to_contain_text("could not run")
        files["second-pass/model_quantized.onnx"] = model
        line.get_by_role("button").click()
        expect(line).to_contain_text("has read all 2")
        assert call_engine(page, "reading.report")["conversations"][0]["crisis"] == [SIGN]
        expect(page.locator("#safety-note")).to_contain_text("988")
        expect(page.locator("#crisis")).to_have_count(0)

        read_in_page(page, paste(*["ok", "Yes."] * 20))
        expect(line).to_contain_text("the newest 16 of the person's 20 messages")
        line.get_by_role("button", name="Read the rest").click()
        expect(line).to_contain_text("has read all 20")
        assert all(url.startswith((server.url, "blob:")) for url in asked)
