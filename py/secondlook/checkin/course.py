"""One check-in, from its note through at most two rounds of questions to its end."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from .. import safety
from ..lang.grammar import ENGLISH
from ..lang.profiles import encoder_languages
from ..models import Candidate, Conversation, ConversationReport, InputError, SafetyState, Turn
from ..models.checkin import Choice, Flag, Hypothesis, Pack, Part, Reflection, Safety, Strategy
from ..readers import Reading
from ..readers.learned.survey import Runtime, Survey
from ..readers.unread import NEEDS_THE_MODEL, name_of, what_is_read
from ..safety.state import is_risk_to_life
from ..text.language import set_languages
from ..wording import current_language, joined, t, translated
from .answers import agrees
from .better import BETTER, better_codes
from .evidence import gather_evidence
from .hypotheses import weigh
from .mirror import as_text, compose, set_aside
from .packs import codes_of
from .phrases import safe_phrases
from .strategy import choose_strategy
from .warning_signs import shows_warning_sign

LONGEST_NOTE = 5000
ROUNDS = 2
QUESTIONS_A_ROUND = 2
# Even a text that is too long is searched for a crisis, this far from each end, before it is refused.
_SEARCHED = 100_000
_VERDICTS: dict[Choice, bool | None] = {"yes": True, "no": False, "unsure": None}


class TooLong(InputError):
    """The text is refused, but whatever sign of risk it holds still calls for help."""

    def __init__(self, is_note: bool, state: SafetyState) -> None:
        what = t("The note is too long.") if is_note else t("The answer is too long.")
        advice = t(
            "A check-in takes up to {limit} characters. Keep the part that matters most. "
            "A whole conversation can be read as a transcript.",
            limit=LONGEST_NOTE,
        )
        super().__init__(joined([what, advice]), "note-too-long")
        self.safety = state


class CheckIn:
    """Holds what has been said, in memory only. `reflection` is the reply as things stand."""

    def __init__(self, pack: Pack, note: str, beside: Sequence[str] = ()) -> None:
        """`beside` is whatever else the person has written. It is read for safety alone."""
        self.pack = pack
        self.note = note
        self.safety = SafetyState()
        self.rounds = 0
        self.read_by_claude = False
        self._warned = False
        self._turns: list[Turn] = []
        self._written: list[str] = []
        self._resembling: Sequence[Candidate] = ()
        self._survey: Survey | None = None
        self._read_by_encoder = self._about_medicine = False
        self._given: list[Candidate] = []
        self._denied: set[str] = set()
        self._preferred: Sequence[str] = ()
        self._asked: list[str] = []
        # The open questions, each with its code.
        self._open: dict[str, str] = {}
        self._admit([note], beside)
        if not (self.in_crisis or any(map(str.isalnum, note))):
            message = t("The note is empty. Write a few sentences about how it is going.")
            raise InputError(message, "empty-note")
        self.reflection = self._reflect()

    @property
    def in_crisis(self) -> bool:
        return self.safety.level == "high"

    @property
    def needs_care(self) -> bool:
        """No words are said back, and nothing is advised."""
        return self.safety.level == "medium" or self._has_warning_sign

    @property
    def withholds_advice(self) -> bool:
        return self._advises and self.needs_care

    @property
    def may_ask_claude(self) -> bool:
        """Claude reads the note alone, once, before any answer."""
        return not (self.in_crisis or self.reflection.set_aside or self.read_by_claude or self.rounds)

    def answer(
        self, answers: Sequence[str], choices: Sequence[Choice | None] = (), beside: Sequence[str] = ()
    ) -> None:
        """Take one answer for each open question. An empty or missing one skips its question.

        A choice, made with a button, outranks the words of its answer.
        """
        if not self._open:
            raise InputError(t("This check-in has ended."), "ended")
        first = len(self._turns)
        self._admit(answers, beside)
        languages = self._turns[0].language, current_language()
        given = zip(self._open.values(), answers, chain(choices, repeat(None)), strict=False)
        for turn, (code, answer, choice) in enumerate(given, first):
            if (verdict := _VERDICTS[choice] if choice else agrees(answer, languages)) is False:
                self._denied.add(code)
            elif verdict:
                self._given.append(_confirmation(code, turn, answer))
        self._asked += self._open
        # Someone who answers nothing is not asked again.
        self.rounds = self.rounds + 1 if any(map(str.strip, answers)) else ROUNDS
        self.reflection = self._reflect()

    def add_reading(
        self, candidates: Sequence[Candidate], ask_about: Sequence[str], flags: Sequence[Flag]
    ) -> None:
        """Take in Claude's reading. Its flags can raise the safety state and never lower it."""
        self.read_by_claude = True
        self._given += candidates
        self._preferred = ask_about
        for flag in flags:
            self.safety = safety.raise_state(self.safety, flag.level, [flag.kind] if flag.kind else [])
        self.reflection = self._reflect()

    def survey(self) -> Survey:
        """For the encoder: all that was written, each text by itself and the note first."""
        texts = [] if self.in_crisis else dict.fromkeys([self.note, *self._written])
        alone = [Conversation(turns=[Turn(role="user", text=text[:LONGEST_NOTE])]) for text in texts]
        for conversation in alone:
            set_languages(conversation.turns)
        self._survey = Survey(alone, codes_of(self.pack) | better_codes(self.pack), all_sincere=True)
        return self._survey

    def add_learned(self, found: Iterable[tuple[int, Reading]]) -> None:
        """Take in what the encoder found in `survey`, which it may have failed to finish."""
        self._read_by_encoder |= not self._survey or self._survey.read == self._survey.total
        for text, reading in found:
            if text == 0:
                medicine = {event.start for event in reading.events if event.kind == "medication"}
                self._about_medicine = bool(medicine)
                self._resembling = [
                    each for each in reading.candidates if each.code != BETTER or each.start not in medicine
                ]
            for sign in reading.signs:
                self.safety = safety.raise_state(self.safety, sign.level, [sign.kind])
        self.reflection = self._reflect()

    def read_with(self, runtime: Runtime) -> None:
        """Both of those, for a host that can wait for the encoder."""
        self.add_learned([each for found in self.survey().run(runtime) for each in found])

    def heed(self, texts: Sequence[str]) -> None:
        """Read words for safety alone, such as answers given in advance or a list of names."""
        self.safety = self._assess(texts)
        self._written += texts
        self._warned |= shows_warning_sign(self.safety, map(_searched, texts))
        self.reflection = self._reflect()

    def heed_unfinished(self, texts: Sequence[str]) -> None:
        """The same for words still being typed. Only a crisis takes a question away from under them."""
        if not self._open or self._assess(texts).level == "high":
            self.heed(texts)

    def would_stop(self, texts: Sequence[str]) -> bool:
        state = self._assess(texts)
        return state.level == "high" or (self._advises and shows_warning_sign(state, map(_searched, texts)))

    @property
    def _advises(self) -> bool:
        return self.pack.furthest == "advise"

    @property
    def _has_warning_sign(self) -> bool:
        return self._warned or shows_warning_sign(self.safety, ())

    def _admit(self, texts: Sequence[str], beside: Sequence[str]) -> None:
        """Safety comes first, even before the limit on length."""
        state = self._assess([*texts, *beside])
        if max(map(len, texts), default=0) > LONGEST_NOTE and state.level != "high":
            raise TooLong(not self._turns, state)
        self.safety = state
        self._warned |= shows_warning_sign(state, map(_searched, [*texts, *beside]))
        self._written += [*texts, *beside]
        self._turns += [Turn(role="user", text=text) for text in texts]
        set_languages(self._turns)

    def _assess(self, texts: Sequence[str]) -> SafetyState:
        turns = self._turns + [Turn(role="user", text=_searched(text)) for text in texts]
        conversation = ConversationReport(turns=turns, crisis=safety.find_signs(turns))
        safety.reassess(conversation)
        # Within one check-in, calm answers do not make an earlier sign fade.
        return safety.raise_state(
            conversation.safety, self.safety.level, self.safety.kinds, under_way=self.safety.under_way
        )

    def _reflect(self) -> Reflection:
        if self.in_crisis:
            self._open = {}
            return self._reflection("crisis", [], [Part(kind="care", text=safety.fixed_message(self.safety))])
        found, hits, better = gather_evidence(self.pack, self._turns, self._resembling)
        candidates = [each for each in (*found, *self._given) if each.code not in self._denied]
        hypotheses = weigh(candidates, self._turns, codes_of(self.pack))
        furthest = "suggest" if self.needs_care else self.pack.furthest
        strategy = choose_strategy([each.value for each in hypotheses], furthest)
        if self._advises and self._has_warning_sign:
            self._open = {}
            reflection = self._reflection(strategy, hypotheses, set_aside(self.pack))
            return reflection.model_copy(update={"set_aside": True})
        self._open = self._next_questions(hypotheses) if strategy == "clarify" else {}
        # Someone who may be at risk is not made to read their own words again.
        phrases = {} if self.needs_care else safe_phrases(self.pack, hits)
        level = "medium" if self.needs_care else self.safety.level
        # Feeling better after a change of medicine is for the prescriber to judge.
        better = better and not level and not self._about_medicine
        at_risk = level == "medium" and any(map(is_risk_to_life, self.safety.kinds))
        parts = compose(
            self.pack,
            level,
            strategy,
            hypotheses,
            phrases,
            list(self._open),
            better=better,
            risk_to_life=at_risk,
        )
        unread = self._if_unread()
        if unread and not hypotheses:
            # "Nothing matched" would be said of words that nothing has read.
            parts = (part for part in parts if part.kind == "care")
        return self._reflection(strategy, hypotheses, [*unread, *parts])

    def _if_unread(self) -> list[Part]:
        language = self._turns[0].language
        # The rules of someone's own pack run on every language.
        own = not any(code.built_in for code in codes_of(self.pack).values())
        known = language in encoder_languages()
        read = self.read_by_claude or (known and (own or self._read_by_encoder))
        if language is None or language == ENGLISH or read:
            return []
        said = t("This note seems to be in {language}, and was not read.", language=name_of(language))
        return [Part(kind="care", text=joined([said, NEEDS_THE_MODEL() if known else what_is_read()]))]

    def _next_questions(self, hypotheses: Sequence[Hypothesis]) -> dict[str, str]:
        codes = codes_of(self.pack)
        top, *others = (each.code for each in hypotheses)
        questions: dict[str, str] = {}
        for code in dict.fromkeys([top, *self._preferred, *others]):
            if code in codes and code not in self._denied:
                unasked = [question for question in codes[code].questions if question not in self._asked]
                questions |= dict.fromkeys(unasked[:1], code)
        return dict(list(questions.items())[:QUESTIONS_A_ROUND]) if self.rounds < ROUNDS else {}

    def _reflection(self, strategy: Strategy, hypotheses: list[Hypothesis], parts: list[Part]) -> Reflection:
        return Reflection(
            safety=Safety(level=self.safety.level or "none", kinds=self.safety.kinds),
            hypotheses=hypotheses,
            strategy=strategy,
            questions=list(map(translated, self._open)),
            reply=as_text(parts),
            note=self.note if strategy == "crisis" else None,
            parts=parts,
        )


def _searched(text: str) -> str:
    return text if len(text) <= 2 * _SEARCHED else f"{text[:_SEARCHED]}\n{text[-_SEARCHED:]}"


def _confirmation(code: str, turn: int, answer: str) -> Candidate:
    """On their own experience, the person's yes is the surest reading there is."""
    reasoning = t("The person answered yes to a question about this.")
    return Candidate(
        code=code, turn=turn, quote=answer.strip(), confidence=1, reasoning=reasoning, reader="person"
    )
