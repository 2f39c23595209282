"""Sets of characters, as sorted spans."""

from collections.abc import Iterable

from ..models.work import Span


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def union(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif start < end:
            joined.append((start, end))
    return joined


def without(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    left, gaps, passed = [], union(holes), 0
    for start, end in union(spans):
        while passed < len(gaps) and gaps[passed][0] < end:
            low, high = gaps[passed]
            if start < low:
                left.append((start, low))
            start = max(start, high)
            if high > end:
                break
            passed += 1
        if start < end:
            left.append((start, end))
    return left


def within(spans: Iterable[Span], bounds: Iterable[Span]) -> list[Span]:
    own = union(spans)
    return without(own, without(own, bounds))


def stripped(text: str, span: Span) -> Span:
    """The span without the white space at its edges."""
    words = text[span[0] : span[1]]
    start = span[0] + len(words) - len(words.lstrip())
    return start, start + len(words.strip())
