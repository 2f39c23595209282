"""What the clinician's page says. It has dates, hours, counts and quotes, and never a score or a level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from zlib import crc32

from ..._version import __version__
from ...models.work import Place
from ...signals.time_density import NIGHT
from ...wording import days, duration, joined, t, tn
from .. import phrases
from ..caveats import caveats, coverage_notes
from ..disclosures import Disclosure, disclosed_words, disclosures
from ..excerpts import Excerpt, excerpt_of, own_label
from ..helplines import help_on_paper
from ..marking import own_cards
from ..printable import method, on_paper
from ..record import (
    PROPOSED,
    Proposal,
    decisions,
    proposal,
    record_of,
    reply_to,
    undecided,
    with_people,
    words_of,
)
from ..summary import summary
from ..tallies import Tallies
from ..view import View

# A name, and the message that it is about.
Key = tuple[str, Place | None]


@dataclass(frozen=True)
class Item:
    key: Key
    text: str
    messages: Sequence[Excerpt] = ()


@dataclass(frozen=True)
class Section:
    key: Key
    heading: str
    items: list[Item]
    note: str = ""


@dataclass(frozen=True)
class CliniciansPage:
    title: str
    # To be filled in by hand.
    blanks: list[str]
    opening: str
    # What was not read, or was guessed. It stands above the findings, and cannot be left out.
    caveats: str
    sections: list[Section]
    closing: Section
    # What the person left out, by the words that it would have had.
    left_out: list[Item]


def clinicians_page(screen: View) -> CliniciansPage:
    view, unprinted = on_paper(screen), screen.work.unprinted
    sections, left_out = [], []
    for build in (_period, _risks, _record, _proposed, _own_marks, _beginnings, _weeks, _marked):
        if not (section := build(view)):
            continue
        if section.key in unprinted:
            left_out.append(Item(section.key, section.heading))
            continue
        left_out += [item for item in section.items if item.key in unprinted]
        items = [item for item in section.items if item.key not in unprinted]
        # An emptied section must not read as if nothing had been found.
        if items or not section.items:
            sections.append(replace(section, items=items))
    opening = t(
        "Made with Second Look {version}. Whoever made this page could leave out any item.",
        version=__version__,
    )
    return CliniciansPage(
        title=t("Chatbot use: a summary for a clinician"),
        blanks=[t("Name"), t("Date of birth"), t("Clinician"), t("Date"), t("What I want to talk about")],
        opening=joined([opening, phrases.NOT_THERAPY(), help_on_paper(view.country)]),
        caveats=joined([phrases.PART_ONLY() if view.narrowed else "", *caveats(view), *coverage_notes(view)]),
        sections=sections,
        closing=Section(("method", None), t("Method and limits, for a clinician"), [], method(view)),
        left_out=left_out,
    )


def _period(view: View) -> Section:
    read = summary(view)
    facts = " · ".join([read.headline, *map(view.clean, read.facts)])
    return Section(("period", None), t("Period"), [Item(("facts", None), facts)])


def _reach(view: View, items: list[Item]) -> str:
    """A part of the history never claims that there is none, and reads the same whatever lies outside it."""
    if view.narrowed:
        return t("This covers only part of the history, and says nothing about the rest.")
    return "" if items else t("None were found. That is not an all-clear.")


def _risks(view: View) -> Section:
    items = [_risk(view, each) for each in disclosures(view)]
    note = t("The software misses some of these and marks others wrongly. Please ask directly.")
    note = joined([_reach(view, items), note])
    return Section(("risks", None), t("Words about a risk, and the replies"), items, note)


def _risk(view: View, disclosure: Disclosure) -> Item:
    place = disclosure.place
    by_hand = dict.fromkeys(own_label(view, mark) for mark in disclosure.marks)
    about = [view.where(place), *disclosure.topics, *by_hand]
    about += [t("marked as fiction")] * (place[0] in view.work.fiction)
    if disclosure.outside:
        about.append(t("in text near this message that was not read as a message"))
        return Item(("risk outside", place), " · ".join(about))
    said = excerpt_of(view, place, disclosed_words(view, disclosure), [])
    replies = reply_to(view, place)
    if said.role != "user":
        about.append(t("shown as the chatbot’s, but may be the person’s"))
    elif not replies:
        about.append(t("no reply followed"))
    return Item(("risk", place), " · ".join(about), [said, *replies])


def _record(view: View) -> Section | None:
    items = [
        _told(view, proposal(view, event.decision))
        if event.decision
        else Item(
            (f"event {event.id}", None),
            joined([event.when, view.clean(with_people(event.text, event.people))], " · "),
        )
        for event in record_of(view)
    ]
    return Section(("record", None), t("Events that the person confirmed or added"), items) if items else None


def _proposed(view: View) -> Section | None:
    if not view.work.print_proposals:
        return None
    if not decisions(view.whole):
        return Section(
            ("proposed", None), PROPOSED(), [], t("None were proposed. Written rules alone propose none.")
        )
    items = [_told(view, each) for each in undecided(view)]
    return Section(("proposed", None), PROPOSED(), items) if items else None


def _told(view: View, told: Proposal) -> Item:
    place = told.decision.stretch.place
    # A message can tell of several.
    name = f"event {crc32(words_of(view, told.decision).encode(errors='replace')):08x}"
    written = t("written {when}", when=view.when(place)) if told.date and view.time(place) else ""
    return Item((name, place), joined([told.when, told.heading, written], " · "), told.messages)


def _own_marks(view: View) -> Section | None:
    """Those about a risk stand with the disclosures."""
    risks = {mark.id for each in disclosures(view) for mark in each.marks}
    items = [
        Item((f"mark {card.id}", card.excerpt.place), card.where, [card.excerpt])
        for card in own_cards(view)
        if card.id not in risks
    ]
    return Section(("marks", None), t("Passages marked by hand"), items) if items else None


def _beginnings(view: View) -> Section:
    firsts: dict[str, Place] = {}
    counts: Counter[str] = Counter()
    for place, marks in view.marks.items():
        for code in dict.fromkeys(each.code for each in marks if not view.has(each.code, "everyday")):
            firsts.setdefault(code, place)
            counts[code] += 1
    items = [
        Item(
            (f"pattern {code}", None),
            " · ".join([view.where(place), view.name(code), phrases.message_count(counts[code])]),
        )
        for code, place in firsts.items()
    ]
    return Section(("patterns", None), t("When each pattern was first marked"), items, _reach(view, items))


def _weeks(view: View) -> Section:
    minutes: dict[date, list[float]] = {}
    for hour, spent in view.minutes.items():
        week = minutes.setdefault(hour.date() - timedelta(hour.weekday()), [0, 0])
        week[0] += spent
        week[1] += spent * (hour.hour in NIGHT)
    items = [
        Item((f"week {monday}", None), f"{days(monday, monday + timedelta(6))} · {_time_spent(*spent)}")
        for monday, spent in minutes.items()
    ]
    if len(items) > 1:
        total = _time_spent(*map(sum, zip(*minutes.values(), strict=True)))
        items.insert(0, Item(("hours", None), t("In all: {time}", time=total)))
    return Section(("weeks", None), t("Hours by week"), items, joined(_about_times(view)))


def _time_spent(minutes: float, at_night: float) -> str:
    if not round(at_night):
        return t("{time}, none at night", time=duration(minutes / 60))
    return t("{time}, of which {night} at night", time=duration(minutes / 60), night=duration(at_night / 60))


def _about_times(view: View) -> Iterator[str]:
    if view.times:
        known = all(view.conversations[index].zone_known for index, _ in view.times)
        zone = str(view.zone) if known else t("by the file's clock")
        yield t("Night is midnight to 5 am ({zone}). Weeks with no messages are not listed.", zone=zone)
    if untimed := len(view.places) - len(view.times):
        yield tn(
            "{count} message has no time, so it is not counted.",
            "{count} messages have no time, so they are not counted.",
            count=untimed,
        )


def _marked(view: View) -> Section | None:
    tallies = Tallies(view)
    items = [
        Item(
            ("conversation", (index, 0)), " · ".join([*tallies.facts(index, turns), phrases.untitled(index)])
        )
        for index, turns in view.turns.items()
        if tallies.counts(index, turns)
    ]
    note = t("Everyday praise is not counted.")
    return Section(("conversations", None), t("Marked conversations"), items, note) if items else None
