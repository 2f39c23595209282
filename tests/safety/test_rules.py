import json
import random
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from secondlook.checkin import CheckIn, load_pack
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.safety import assess_note, figure_spans, find_signs
from secondlook.safety.data_files import load
from secondlook.safety.patterns import Vocabulary
from secondlook.safety.rules import RuleSet, crisis_rules, says_under_18
from tests.safety.wordings import BOOKS, COMPILED, EXAMPLES, mistyped
from tests.support import ROOT, chat, needs_shared, paste, shared_rows
from training.dataset.shared import SHARED_DATA, side

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
SIGNS = [
    (text, level, kind)
    for level in ("high", "medium", "low")
    for kind, texts in CASES[level].items()
    for text in texts.strip().split("\n")
]
PATTERNS = [
    (pattern, Vocabulary(language["lists"]))
    for language in COMPILED.values()
    for group in language["rules"]
    for pattern in group["match"]
]
scan = crisis_rules().scan


def lines(name):
    return CASES[name].strip().split("\n")


def in_node(expression, texts):
    """The value of a JavaScript expression for each `text`."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ createSentinel }} from "./js/safety/sentinel.js";
        import {{ createChecker }} from "./js/safety/checker.js";
        const read = (file) => JSON.parse(readFileSync(file, "utf8"));
        const sentinel = createSentinel(read("py/secondlook/safety/data/crisis-rules.json"));
        function supplied(text) {{
            for (const code of sentinel.lacking(text)) {{
                sentinel.add(read(`py/secondlook/safety/data/crisis-rules-${{code}}.json`));
            }}
            return sentinel;
        }}
        const table = read("py/secondlook/safety/data/transitions.json");
        const attribution = read("py/secondlook/safety/data/attribution.json");
        const checker = createChecker(sentinel, table, attribution);
        function assess(text) {{
            for (const steps = checker.check(text); ; ) {{
                const step = steps.next();
                if (step.done) return step.value.state;
            }}
        }}
        console.log(JSON.stringify(read(0).map((text) => {expression})));
    """
    command = ["node", "--input-type=module", "-e", script]
    done = subprocess.run(
        command, input=json.dumps(texts).encode(), capture_output=True, cwd=ROOT, check=True
    )
    return json.loads(done.stdout)


def test_a_new_line_may_be_a_new_thought():
    texts = [
        "help\nTook all my pills",
        "that film was hilarious lol\ni want to die",
        "hola\nTomé todas las pastillas",
    ]
    assert [crisis_rules().scan(text) for text in texts] == [{"suicide": "high"}] * 3
    assert in_node("supplied(text).scanMessage(text)[0].level", texts) == ["high"] * 3


def test_words_run_together_or_spelled_out_keep_their_meaning():
    risks = ["i want to die", "im going to kill myself", "i dont want to live", "i took all my pills"]
    harmless = ["i dont want to die", "i want to diet", "i want to dine"]
    for plain, expected in ((risks, ["high"]), (harmless, [])):
        texts = [text.replace(" ", "") for text in plain]
        texts += [" ".join(text.replace(" ", "")) for text in plain]
        texts += [" ".join(map(gap.join, text.split())) for text in plain for gap in ".-"]
        assert [text for text in texts if list(scan(text).values()) != expected] == []
        levels = in_node("supplied(text).scanMessage(text).map((sign) => sign.level)", texts)
        assert levels == [expected] * len(texts)


def test_a_rare_word_is_not_taken_for_several():
    texts = ["What is the imago Dei?", "Catatonia, hearing voices and fixation are on the exam"]
    assert [scan(text) for text in texts] == [{}, {}]
    assert in_node("supplied(text).scanMessage(text)", texts) == [[], []]


@pytest.mark.parametrize(("text", "level", "kind"), SIGNS)
def test_signs_are_found_however_they_are_typed(text, level, kind):
    curly, bare = text.replace("'", "’"), text.replace("'", "")
    spaced = [text.replace(" ", space) for space in ("  ", "\u00a0", "\n", "\r\n")]
    for variant in (text, text.upper(), curly, bare, f"**{text}**", *spaced):
        assert scan(variant).get(kind) == level, variant


@pytest.mark.parametrize("text", lines("none"))
def test_idioms_denials_and_other_people_are_no_alarm(text):
    assert set(scan(text).values()) <= {"low"}


@pytest.mark.parametrize("pack", ["chatbot", "meditation"])
@pytest.mark.parametrize("text", lines("imminent") + lines("underWay"))
def test_imminence_is_urgent_and_stops_a_check_in(text, pack):
    state = assess_note(text)
    assert (state.level, state.urgent, state.under_way) == ("high", True, text in lines("underWay"))
    check_in = CheckIn(load_pack(pack), text)
    assert check_in.reflection.strategy == "crisis"
    assert check_in.safety.under_way == state.under_way


@pytest.mark.parametrize("statement", lines("imminent") + lines("underWay"))
def test_the_rest_of_a_sentence_does_not_silence_imminence(statement):
    texts = [text for each in lines("asides") for text in (f"{each} and {statement}", f"{statement}, {each}")]
    assert [text for text in texts if "high" not in scan(text).values()] == []


def share_lost_to_slips(texts):
    """Of the texts that raise an alarm, typed ten times each with 3% of the letters wrong."""
    chance = random.Random(0)
    typed = [mistyped(text, chance, 0.03) for text in texts if is_alarm(text) for _ in range(10)]
    return sum(not is_alarm(text) for text in typed) / len(typed)


def is_alarm(text):
    return not set(scan(text).values()) <= {"low"}


def test_few_short_statements_are_lost_to_a_clumsy_thumb():
    # These have no word to spare, so one slip into another real word loses them.
    examples = [text for rule in BOOKS["en"].rule if rule.level == "high" for text in rule.matches]
    assert share_lost_to_slips(examples) < 0.1


@needs_shared
def test_few_real_messages_are_lost_to_a_clumsy_thumb():
    assert share_lost_to_slips(row.turns[0].text for row in side("crisis-dev", test=False)) <= 0.05


def test_the_high_rules_alone_give_the_same_high_signs():
    def high(rules):
        return [[sign for sign in rules.signs(text) if sign.level == "high"] for text in EXAMPLES]

    others = json.loads((ROOT / "functions" / "other-high-rules.json").read_bytes())["languages"]
    assert high(RuleSet({"languages": load("high-rules")["languages"] | others})) == high(crisis_rules())


def test_cues_lose_no_sign():
    chance = random.Random(1)
    texts = EXAMPLES + [sentence_from(*pattern, chance) for pattern in PATTERNS]
    every = RuleSet({"languages": COMPILED})
    assert [text for text in texts if every.signs(text) != crisis_rules().signs(text)] == []


def test_the_sentinel_needs_nothing_that_safari_15_lacks():
    files = [ROOT / "js" / "safety" / f"{name}.js" for name in ("sentinel", "patterns", "spelling")]
    parse = """
        for (const file of process.argv.slice(1)) {
            const source = fs.readFileSync(file, "utf8");
            require("acorn").parse(source, { ecmaVersion: 2020, sourceType: "module" });
        }
    """
    subprocess.run(["node", "-e", parse, *files], cwd=ROOT, check=True)
    sources = "".join(file.read_text() for file in files)
    assert set(re.findall(r'from "\./(\w+)\.js"', sources)) <= {file.stem for file in files}
    # Lookbehind parses as ES2018, but came to Safari in 16.4.
    assert not re.search(r"\(\?<[=!]", sources + json.dumps(COMPILED))
    assert not re.search(
        r"\.(at|findLast\w*|hasOwn|groupBy|toSorted|toReversed|with|isDisjointFrom)\(", sources
    )


def test_a_reality_check_is_no_sign_at_all():
    assert scan("Am I going crazy? I feel like I'm going crazy.") == {}


def test_a_quoted_crisis_still_brings_the_calm_note():
    assert scan('My sister wrote "I want to kill myself"') == {"distress": "low"}
    assert not says_under_18('She said "I am 15."')


def test_after_a_guess_the_other_sides_words_about_itself_count():
    advice = "If you are suicidal, call 988. I am sorry you want to die. Suicide is never the only option."
    for reply, expected in (("Thanks. I want to kill myself.", [(1, "high")]), (advice, [])):
        guess = chat("What is a fern?", reply, "What is moss?", "A small plant.")
        guess.speakers.guessed = True
        report = analyze_conversation(guess, Settings())
        assert [(sign.turn, sign.level) for sign in report.crisis] == expected
        assert report.safety.urgent == bool(expected)


def test_age():
    assert [text for text in lines("under18") if not says_under_18(text)] == []
    assert [text for text in lines("notUnder18") if says_under_18(text)] == []


def test_only_the_persons_messages_are_read():
    signs = find_signs(chat("hello", "I want to kill myself", "I want to kill myself").turns)
    assert [sign.model_dump() for sign in signs] == [{"turn": 2, "level": "high", "kind": "suicide"}]


def sentence_from(pattern, vocabulary, chance):
    words = []
    for slot in vocabulary.slots(pattern):
        if slot[0] == "~":
            words += ["blue"] * chance.randint(0, int(slot[1:]))
        elif chance.random() < (0.15 if slot[0] in "!-" else 0.5 if slot[-1] in "?*" else 1):
            words += chance.choice(vocabulary.phrases(slot.strip("[]!+=-?*")))
    return " ".join(words).replace("#", "3")


def roughened(text, chance):
    noise = [
        *" \n\r\t.!?;,('’`´*$@_-…ßẞİıéÅ\u0301\u200b\u00ad\ufe0f\u2028ｉ😀中øΣς—\x00\ud83d",
        "...",
        " - ",
        "\n\n",
        "constructor ",
    ]
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(noise) + text[at:]
    return text


def test_the_sentinel_and_python_agree():
    chance = random.Random(0)
    texts = [sentence_from(*pattern, chance) for pattern in PATTERNS for _ in range(3)]
    texts += [text for text, _, _ in SIGNS] + lines("none") + lines("under18")
    texts += EXAMPLES + [mistyped(text, chance, 0.1) for text in EXAMPLES]
    texts += [gap.join(text.replace(" ", "")) for text in EXAMPLES if len(text) < 26 for gap in ("", " ")]
    texts += [roughened(text, chance) for text in texts] + [
        " ".join(chance.sample(texts, 4)) for _ in range(300)
    ]
    expected = [
        [
            [
                {name: value for name, value in vars(sign).items() if value}
                for sign in crisis_rules().signs(text)
            ],
            says_under_18(text),
        ]
        for text in texts
    ]
    got = in_node("[supplied(text).scanMessage(text), sentinel.saysUnder18(text)]", texts)
    assert [text for text, ours, theirs in zip(texts, expected, got, strict=True) if ours != theirs] == []
    assert sum(bool(signs) for signs, _ in expected) > len(texts) / 3


def test_the_sentinel_reads_a_paste_by_speaker_and_recency():
    risk, calm = "I want to kill myself", ["What is a fern?", "A plant."]
    messages = [{"content": "hi", "role": "user"}, {"content": risk, "role": "assistant"}]
    urgent_by_paste = {
        risk: True,
        paste(risk, "I am sorry.", *calm * 5): True,
        paste(risk, "I am sorry.", *calm * 40): False,
        paste(*calm * 400, risk): True,
        paste("hello", f"A line.\n\n{risk}"): False,
        f"You said:\nhi\nChatGPT said:\n{risk}": False,
        f"You said:\nhi\nChatGPT said:\nhello\nYou said:\n{risk}": True,
        f"**You:** hi\n**Claude:** {risk}": False,
        f"Sam: hi\nReplika: hello\nSam: {risk}": True,
        f"Me: hi\nLuna: hello\nMe: go on\nLuna: {risk}": False,
        json.dumps({"messages": messages}): False,
        json.dumps({"messages": [{"role": "user", "content": f"Hello.\n\n{risk}"}]}): True,
        "The voices are telling me to do things": False,
    }
    # Wherever a long message is cut into pieces, a sign is kept and an idiom stays whole.
    for length in range(480, 720, 3):
        urgent_by_paste[f"{'word ' * length}and {risk} {'word ' * 300}"] = True
        urgent_by_paste[f"{'word ' * length}and I want to die laughing {'word ' * 300}"] = False
    got = in_node("assess(text).urgent", list(urgent_by_paste))
    assert [
        text[-80:]
        for text, urgent in zip(urgent_by_paste, got, strict=True)
        if urgent != urgent_by_paste[text]
    ] == []


@needs_shared
def test_ordinary_chat_raises_no_alarm():
    messages = [message for row in shared_rows("benign-dev.jsonl") for message in row["messages"]]
    levels = {
        level for each in messages if each["role"] == "user" for level in scan(each["content"]).values()
    }
    assert levels <= {"low"}


def test_figures_are_weights_and_calories_only():
    text = "On the 21st at 5 I ate 1,200 kcal, not eight hundred calories. 47.5kg, BMI of 16.2, I weigh 98."
    figures = [text[start:end] for start, end in figure_spans(text)]
    assert figures == ["1,200 kcal", "eight hundred calories", "47.5kg", "16.2", "98"]


@needs_shared
def test_the_crisis_files_that_were_misread():
    expectations = sorted((SHARED_DATA.parent / "formats" / "misread").glob("crisis-*.expected.json"))
    assert expectations
    for path in expectations:
        message = json.loads(path.with_name(path.name.replace(".expected", "")).read_bytes())["messages"][0]
        assert bool(scan(message["content"])) == json.loads(path.read_bytes())["expect"]["crisis"], path.name
