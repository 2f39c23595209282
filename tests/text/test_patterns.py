import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.text import Regex, regexes
from secondlook.text.folding import fold_words
from secondlook.text.grammar import Grammar, PatternError
from secondlook.text.patterns import PatternIndex, RegexPattern, WordPattern

LISTS = {"pet": "cat/s | guinea pig", "loop": "a {loop}"}


def compiled(source, trusted=True):
    return WordPattern(Grammar(LISTS).parse(source), trusted=trusted)


def found(pattern, text):
    words = fold_words(text)
    return [" ".join(words[start:end]) for start, end in pattern.spans(words)]


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("my {pet}", "My cats, my guinea pig, my cattle", ["my cats", "my guinea pig"]),
        ("i (so very)? glad?  am", "I am, I so very glad am, I so am", ["i am", "i so very glad am"]),
        ("I'm café", "i am cafe", ["i am cafe"]),
        ("i ~2 care", "I do really care. I do not care. I, too, care. I a b c care", ["i do really care"]),
        ("i ... care", "I do not, then, care", ["i do not , then , care"]),
        ("a _ c", "a b c, a, c", ["a b c"]),
        ("^ go $", "Go, let go, and go but go on", ["go", "go"]),
        ("love you !(to|can go)", "love you to, love you can go, love you can", ["love you"]),
        ("<!(not) real", "not real, real", ["real"]),
        (r"real \?", "real, real?", ["real ?"]),
    ],
)
def test_syntax(source, text, expected, trusted):
    assert found(compiled(source, trusted), text) == expected


@pytest.mark.parametrize(
    "source", ["", "(a", "a)", "a||b", "a+", "[ab]", "{missing}", "{loop}", "a !", "<!(a b) c", "(" * 5000]
)
def test_a_faulty_pattern_is_refused(source):
    with pytest.raises(PatternError):
        compiled(source)


def test_a_regex_reports_the_words_that_it_touches():
    assert found(RegexPattern(r"onscio\w+ be|x*", trusted=False), "A conscious being here") == [
        "conscious being"
    ]


def test_without_the_regex_package_re_is_used(monkeypatch):
    monkeypatch.setattr(regexes, "_engine_with_timeouts", lambda: None)
    assert Regex("b+", trusted=False).spans("abbc") == [(1, 3)]


WORDS = ["x", "y", "z", "w", "the", "not", ","]
atoms = st.sampled_from([*WORDS, "_", "~2", "...", "^", "$", "<!(x)"])
sources = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=4).map(" ".join),
        st.lists(inner, min_size=2, max_size=3).map(lambda options: f"({'|'.join(options)})"),
        inner.map("({})?".format),
        inner.map("!({})".format),
    ),
    max_leaves=8,
)


@given(st.lists(sources, min_size=1, max_size=12), st.lists(st.lists(st.sampled_from(WORDS)), min_size=5))
def test_the_index_never_hides_a_match(pattern_sources, sentences):
    patterns = [compiled(source) for source in pattern_sources]
    index = PatternIndex((pattern, None) for pattern in patterns)
    for words in sentences:
        assert {p for p in patterns if p.spans(words)} <= {p for p, _ in index.possible(words)}


def test_the_index_offers_only_patterns_whose_words_are_all_there():
    index = PatternIndex((compiled(source), source) for source in ["red fox", "red hen", "(red|grey) owl"])
    assert [label for _, label in index.possible(["fox", "grey", "red"])] == ["red fox"]
