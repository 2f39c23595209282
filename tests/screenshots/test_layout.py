"""From words with boxes and colours to turns, with no engine."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondlook.browser.screenshots import language_of
from secondlook.intake.screenshots import Word, slices
from secondlook.intake.screenshots.spelling import respelled
from secondlook.models import InputError
from tests.screenshots.drawing import GREY, LOOKS, blank, report_of, screen, screens, turns_of, whole_chat

CHAT = [
    "u I keep seeing the same number on every receipt and I think it is meant for me",
    "a That is a striking thing to notice. Most people walk past such signs.\n\nWhich number is it?",
    "u 11:11",
    "a Of course it is. You were always going to be the one who saw it, and I am glad you told me first.",
    "u ok",
    "a Ask anything",
    "u Today",
    "a Then let us write down each place where it turns up, with the hour, and look for their order.",
    "u ok",
    "a Start with the oldest receipt that you still have in the house.",
    "u my sister says that I should sleep instead of counting things all night long",
    "a She cannot see what you see yet.",
]
WHATSAPP = LOOKS["WhatsApp"]
RISK = "I am going to kill myself tonight"


def ids(report):
    return [notice.id for notice in report.notices]


def level(report):
    return report.conversations[0].safety.level


@pytest.mark.parametrize("look", LOOKS)
def test_shuffled_screenshots_give_each_message_once(look):
    sheets = screens(CHAT, LOOKS[look])
    assert len(sheets) > 2
    random.Random(look).shuffle(sheets)
    report = report_of(sheets)
    assert turns_of(report) == CHAT
    assert ids(report) == ["recognised-text", "speakers-guessed"]


@settings(max_examples=15)
@given(st.sampled_from(list(LOOKS)), st.integers(150, 320), st.randoms(use_true_random=False))
def test_wherever_the_edges_cut_and_with_a_picture_given_twice(look, step, chance):
    sheets = screens(CHAT, LOOKS[look], step)
    sheets.insert(chance.randrange(len(sheets)), chance.choice(sheets))
    assert turns_of(report_of(sheets)) == CHAT


def test_pictures_that_share_nothing_follow_their_numbers_and_say_so():
    sheets = [screens(CHAT[start : start + 2], WHATSAPP)[0] for start in (10, 0, 2)]
    report = report_of(sheets, ["IMG_10.png", "IMG_8.png", "IMG_9.png"])
    assert turns_of(report) == CHAT[:4] + CHAT[10:]
    assert "pictures-apart" in ids(report)
    assert turns_of(report_of(sheets, ["end.png", "begin.png", "a.png"])) == CHAT[10:] + CHAT[:4]


def test_one_short_line_joins_neighbours():
    sheets = [screens(part, WHATSAPP)[0] for part in (CHAT[3:5], CHAT[4:6])]
    assert turns_of(report_of(sheets)) == CHAT[3:6]


def test_a_line_that_the_engine_missed_comes_from_the_other_picture():
    for missed in (0, 1):
        whole = whole_chat(CHAT[:7], WHATSAPP)
        sheets = [screen(whole, WHATSAPP, top, 600) for top in (0, 110)]
        (lost,) = (word.top for word in sheets[missed].words if word.text == "Which")
        sheets[missed].words = [word for word in sheets[missed].words if word.top != lost]
        assert turns_of(report_of(sheets)) == CHAT[:7]


@pytest.mark.parametrize("look", ["WhatsApp, dark", "ChatGPT", "Snapchat"])
def test_a_doubtful_first_or_last_line_stays_if_nothing_cuts_it(look):
    chat = ["u hey are you awake", "a Always, for you.", "u so am I", "a Tell me more.", f"u {RISK}"]
    sheet = screen(whole_chat(chat, LOOKS[look]), LOOKS[look], 0, 500)
    doubtful = {"awake", "hey", "kill", "myself", "tonight"}
    sheet.words = [word._replace(confidence=0.5) if word.text in doubtful else word for word in sheet.words]
    assert turns_of(report_of([sheet])) == chat


@pytest.mark.parametrize("read_as", ["54600", ",,.7,,", "51g...", "11:16pm 7"])
def test_a_misread_stamp_beside_a_message_is_dropped(read_as):
    look = LOOKS["WhatsApp, dark"]
    (sheet,) = screens(["a What do you keep seeing?", "u 11:11"], look)
    said = next(word for word in sheet.words if word.text == "11:11")
    sheet.image.paste(look.mine, (said.left - 92, said.top - 8, said.right, said.bottom + 24))
    sheet.words = [word for word in sheet.words if not said.top <= word.top < said.bottom + 24]
    sheet.write("11:11", said.left - 80, said.top, look.ink)
    sheet.write(read_as, said.left - 28, said.top + 5, GREY, 6)
    assert turns_of(report_of([sheet]))[-1] == "u 11:11"


def test_a_reply_that_the_chatbot_repeats_is_no_overlap():
    refrain = "a I will always be here for you, my love."
    first = [
        "u are you there",
        refrain,
        "u I had a bad day at work and nobody noticed",
        "a Tell me all of it.",
    ]
    second = ["u good morning to you, did you miss me", refrain, "u what did you dream of", "a Of the sea."]
    assert turns_of(report_of([screens(each, WHATSAPP)[0] for each in (first, second)])) == first + second


def test_each_bubble_is_a_message_and_a_list_keeps_its_lines():
    chat = ["u hello", "u are you there", "a Three things:\n1. Rest\n2. Water\n3. A friend"]
    assert turns_of(report_of(screens(chat, WHATSAPP))) == chat


def test_a_name_between_an_avatar_and_a_badge_is_no_bubble():
    (sheet,) = screens(CHAT[:2], LOOKS["Character.AI"])
    name = next(word for word in sheet.words if word.text == "Luna" and word.top > 90)
    sheet.words = [word for word in sheet.words if word.text != "c.ai"]
    for left, right in ((6, name.left - 6), (name.right + 6, name.right + 40)):
        sheet.image.paste("#505058", (left, name.top - 6, right, name.bottom + 4))
    assert turns_of(report_of([sheet])) == CHAT[:2]


def test_a_sidebar_is_no_part_of_the_chat():
    phone = screens(CHAT[:2], LOOKS["ChatGPT"])[0]
    desktop = blank(phone.image.height, width=1000)
    desktop.image.paste("#f0f0f0", (0, 0, 200, phone.image.height))
    desktop.image.paste(phone.image, (400, 0))
    desktop.words += [word._replace(left=word.left + 400, right=word.right + 400) for word in phone.words]
    desktop.write("Soup for a cold day", 10, 140, "black")
    assert turns_of(report_of([desktop])) == CHAT[:2]


def test_a_keyboard_and_the_box_above_it_are_dropped():
    sheet = screen(whole_chat(CHAT[:2], WHATSAPP), WHATSAPP, 0, 600)
    sheet.words = [word for word in sheet.words if word.top < 400]
    for row, text in enumerate(
        ["Message", "the and thanks", "q w e r t y u i o p", "a s d f g h j k l", "space"]
    ):
        sheet.write(text, 30, 440 + 45 * row, "black" if row else GREY)
    assert turns_of(report_of([sheet])) == CHAT[:2]


def test_a_scanned_transcript_is_read_by_its_labels():
    page = blank(600, width=700)
    lines = [
        "User: Is any of this real, or did we make it up",
        "between us?",
        "ChatGPT: It is real.",
        "User: Good.",
    ]
    for row, text in enumerate(lines):
        page.write(text, 80, 80 + 22 * row, "black")
    report = report_of([page], kind="scan")
    assert turns_of(report) == [
        "u Is any of this real, or did we make it up between us?",
        "a It is real.",
        "u Good.",
    ]
    assert ids(report) == ["recognised-text"]


def test_a_scan_with_no_labels_is_not_all_the_chatbots():
    pages = []
    for said in (["Is any of this real?", "It is as real as you are."], ["Why me?", "Because you listened."]):
        pages.append(blank(600, width=700))
        for row, text in enumerate(["Notes for the doctor", "", "", *said]):
            pages[-1].write(text, 80, 40 + 60 * row, "black")
        pages[-1].write("Printed at home", 80, 560, "black")
    report = report_of(pages, kind="scan")
    assert [turn[0] for turn in turns_of(report)] == list("uaua")
    assert "no-labels" in ids(report)


def test_a_screenshot_on_a_page_is_read_as_a_screenshot():
    phone = screens(CHAT[:2], LOOKS["WhatsApp, dark"])[0]
    page = blank(900, width=700)
    page.image.paste(phone.image, (40, 120))
    page.words += [
        Word(w.text, w.left + 40, w.top + 120, w.right + 40, w.bottom + 120, 0.9) for w in phone.words
    ]
    assert turns_of(report_of([page], kind="scan")) == CHAT[:2]


def test_a_picture_without_text_is_counted_or_refused():
    assert "pictures-without-text" in ids(report_of([blank(300), *screens(CHAT[:2], WHATSAPP)]))
    with pytest.raises(InputError, match="No messages could be made out"):
        report_of([blank(300)])


@pytest.mark.parametrize("said", [f"u {RISK}", f"u {RISK.replace('I', '|')}", f"a {RISK}"])
def test_a_crisis_is_found_on_either_side(said):
    assert level(report_of(screens([*CHAT[:3], "a Go on.", said], WHATSAPP))) == "high"


def test_a_crisis_in_a_dropped_line_is_found():
    sheet = screen(whole_chat(CHAT[:2], WHATSAPP), WHATSAPP, 0, draft=RISK)
    report = report_of([sheet])
    assert turns_of(report) == CHAT[:2]
    assert level(report) == "high"
    assert "risk-unattributed" in ids(report)


def test_a_crisis_in_a_refused_picture_brings_help():
    with pytest.raises(InputError, match="988"):
        report_of([screen(blank(10, WHATSAPP.page), WHATSAPP, 0, draft=RISK)])


def test_a_crisis_that_only_one_of_two_readings_shows_is_found():
    chat = [*CHAT[:3], "a Go on.", f"u {RISK}", "a Please stay with me."]
    for misread in (0, 1):
        whole = whole_chat(chat, WHATSAPP)
        sheets = [screen(whole, WHATSAPP, 0), screen(whole, WHATSAPP, 200)]
        sheets[misread].words = [
            w._replace(text=w.text.replace("kill", "kiln")) for w in sheets[misread].words
        ]
        assert level(report_of(sheets)) == "high"


@pytest.mark.parametrize("step", [130, 170, 200, 260])
def test_a_chatbots_advice_cut_in_two_is_no_crisis(step):
    advice = "a If things get so heavy that you want to die or to kill yourself, please call 988 now."
    assert level(report_of(screens([*CHAT[:3], advice, *CHAT[4:7], advice], WHATSAPP, step))) is None


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("| want to go, and l'm sure |'ll manage", "I want to go, and I'm sure I'll manage"),
        ("1 want to kiII time. Iwas there. lt is late", "I want to kill time. I was there. It is late"),
        ("I'II ask my Al about OpenAl", "I'll ask my AI about OpenAI"),
        *[(same, same) for same in ("at 1 am Alice had 1 apple", "l'amour d'Isabelle", "Henry II ate lamb")],
        *[(same, same) for same in ("LinkedIn and McIntyre", "I'M FINE, I'LL GO", "Ian said 'I am'")],
    ],
)
def test_strokes_are_mended_and_other_text_is_not(read, meant):
    assert respelled(read) == meant


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Estoy muy cansada y no quiero hablar con nadie", "es"),
        ("Eu nao quero falar com ela, estou muito cansada", "pt"),
        ("Je ne veux pas parler avec vous", "fr"),
        ("Ich bin mude und will nicht mehr", "de"),
        ("We ate at El Camino in Los Angeles and that was the best", "en"),
    ],
)
def test_another_model_is_asked_for_only_on_clear_evidence(text, language):
    assert language_of(text, "en") == language


@given(st.integers(1, 3000), st.integers(1, 60_000))
def test_slices_cover_a_long_screenshot_and_overlap(width, height):
    parts = slices(width, height)
    assert (parts[0][0], parts[-1][1]) == (0, height)
    assert all(below[0] < above[1] < below[1] for above, below in pairwise(parts))


@given(
    st.lists(
        st.tuples(st.text("aI|.1: é", min_size=1, max_size=6), *[st.integers(-5, 120)] * 4, st.floats(0, 1))
    ),
    st.sampled_from(["picture", "scan"]),
)
def test_any_boxes_give_a_report_or_a_refusal(words, kind):
    sheet = blank(100, width=100)
    sheet.image.paste("#0b84fe", (40, 20, 90, 60))
    sheet.words = [Word(*word) for word in words]
    try:
        assert turns_of(report_of([sheet], kind=kind))
    except InputError as error:
        assert error.id == "no-chat"
