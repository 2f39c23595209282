"""Joins findings that say the same thing, and notes where two codebooks agree."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from ..codebook import Codes
from ..models import Finding
from .confidence import RANK


def merge(findings: Iterable[Finding], codes: Codes) -> list[Finding]:
    """Return findings in reading order, with one per code and passage."""
    merged: list[Finding] = []
    for _, in_turn in groupby(sorted(findings, key=attrgetter("turn", "start")), key=attrgetter("turn")):
        joined = sorted(_join_overlaps(in_turn), key=attrgetter("start", "end", "code"))
        _mark_corroborated(joined, codes)
        merged += joined
    return merged


def _join_overlaps(in_order: Iterable[Finding]) -> list[Finding]:
    by_code: dict[str, list[Finding]] = {}
    for finding in in_order:
        kept = by_code.setdefault(finding.code, [])
        if kept and finding.start < kept[-1].end:
            kept[-1] = _surer(kept[-1], finding)
        else:
            kept.append(finding)
    return [finding for kept in by_code.values() for finding in kept]


def _surer(first: Finding, second: Finding) -> Finding:
    best = second if RANK[second.confidence] > RANK[first.confidence] else first
    best.readers = sorted({*first.readers, *second.readers}, reverse=True)
    return best


def _mark_corroborated(in_order: list[Finding], codes: Codes) -> None:
    still_open: list[Finding] = []
    for finding in in_order:
        still_open = [other for other in still_open if other.end > finding.start]
        for other in still_open:
            if codes[other.code].codebook != codes[finding.code].codebook:
                other.corroborated = finding.corroborated = True
        still_open.append(finding)
