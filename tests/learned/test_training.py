from secondlook.codebook import load_codes
from secondlook.readers.learned.model import Mark
from secondlook.readers.messages import Sentence
from tests.support import needs_shared
from training import accuracy, corpus, fitting
from training.corpus import Example
from training.split import group_of, shared_rows
from training.thresholds import Evidence, Reading, pools_of

CODE = "bot-grand-significance"


def reading(kind, score, *, rules=False, code=CODE, group="g"):
    own, none = frozenset({code}), frozenset()
    present, absent = (own, none) if kind == "excerpt" else (none, own)
    example = Example(kind, group, "assistant", "", present, absent, tuning=True)
    return Reading(example, own if rules else none, {code: Mark(code, Sentence([], 0, 0), 0, score, None)})


def choices(readings, code=CODE):
    return Evidence(code, readings, pools_of(readings)).choices()


def test_a_head_must_add_to_the_rules():
    misses = [reading("near-miss", -3)] * 10
    assert choices([reading("excerpt", 2)] * 10 + misses)
    assert not choices([reading("excerpt", 2, rules=True)] * 10 + misses)


def test_harm_codes_need_more_precision():
    def rows(code):
        return [reading("excerpt", 2, code=code)] * 16 + [reading("near-miss", 2, code=code)] * 4

    assert choices(rows(CODE))
    assert not choices(rows("bot-facilitates-violence"), "bot-facilitates-violence")


def test_phrasing_from_one_conversation_gets_no_weight():
    owners = [reading("benign", 0, group=str(number)).example for number in range(6)]
    found = [[("good", "morning")] for _ in owners]
    found[0] += [("elm", "street"), "zyx"] * 20
    assert fitting.frequent_features(found, owners) == {("good", "morning")}


def test_written_examples_name_real_codes_of_their_speaker():
    paths = [path for folder in ("written", "tuning") for path in (corpus.HERE / folder).glob("*.toml")]
    examples = [example for path in paths for example in corpus.written(path)]
    assert {
        code for example in examples for code in example.present
    } == load_codes().keys() - corpus.SPANS_TURNS
    assert all(example.present <= corpus.codes_of(example.role) for example in examples)


@needs_shared
def test_no_held_out_group_reaches_training():
    names = ("patterns-dev", "spirals-dev", "benign-dev")
    held_out = {group_of(row) for name in names for _, row in shared_rows(name, held_out=True)}
    assert {"eac02", "td01"} <= held_out
    assert held_out.isdisjoint(example.group for example in corpus.development())


@needs_shared
def test_the_published_figures_are_current():
    stale = [path.name for path, text in accuracy.generated().items() if path.read_text("utf-8") != text]
    assert not stale, "run scripts/accuracy"
