"""`secondlook check-in`."""

import codecs
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from .. import safety
from ..backends.onnx import OnnxRuntime
from ..checkin import BUILT_IN, CheckIn, load_pack
from ..checkin.course import TooLong
from ..checkin.mirror import as_text
from ..checkin.packs import codes_of
from ..models import InputError
from ..report.phrases import CONFIDENCE, HELPLINES, NOT_THERAPY
from ..text.controls import escaped_in_json
from ..wording import t, translated
from . import llm_flags
from .options import add_second_pass

# Far more than a note may hold, so that an over-long one is still searched for a crisis.
_MOST_BYTES = 8_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pack",
        metavar="NAME",
        default=BUILT_IN[0],
        help=t("chatbot (the default), meditation, or a folder"),
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument(
        "--answer",
        metavar="TEXT",
        action="append",
        default=[],
        help=t("answer a question; give one for each, in the order asked"),
    )
    add_second_pass(parser)
    llm_flags.add_claude(parser)
    llm_flags.add_mask(parser)


def run(args: Namespace) -> int:
    try:
        check_in = _check_in(args)
    except TooLong as refusal:
        if refusal.safety.level != "medium":
            raise
        raise InputError(f"{refusal}\n\n{safety.fixed_message(refusal.safety)}", refusal.id) from None
    if args.format == "json":
        output = escaped_in_json(check_in.reflection.model_dump_json().encode())
    else:
        output = "\n\n".join(_paragraphs(check_in)).encode()
    sys.stdout.buffer.write(output + b"\n")
    return 0


def _check_in(args: Namespace) -> CheckIn:
    pack = load_pack(args.pack)
    if args.mask and not args.claude:
        raise InputError(t("--mask hides names from Claude, so it needs --claude."))
    if args.claude and args.pack not in BUILT_IN:
        raise InputError(t("--claude reads only the built-in packs, since only their prompt is published."))
    at_keyboard = sys.stdin.isatty()
    if at_keyboard:
        _tell(f"{translated(pack.text.invitation)} {translated(pack.text.hint)}")
        _tell(t("End with Ctrl+D on a new line."))
    answers, names = (
        [text.encode(errors="replace").decode() for text in each] for each in (args.answer, args.mask)
    )
    check_in = CheckIn(pack, _typed_note() if at_keyboard else _read_note(), beside=[*answers, *names])
    check_in.read_with(OnnxRuntime())
    if args.claude and check_in.may_ask_claude:
        _ask_claude(check_in, args.mask)
    while count := len(check_in.reflection.questions):
        if not answers and at_keyboard and not args.answer:
            answers = _ask_person(check_in)
        if not answers:
            break
        check_in.answer(answers[:count])
        check_in.read_with(OnnxRuntime())
        answers = answers[count:]
    if answers and not check_in.in_crisis:
        _tell(
            "secondlook: " + t("No question was left for some answers, so they were only checked for safety.")
        )
    return check_in


def _typed_note() -> str:
    """Help comes at once. Reading goes on, or the rest of a paste would reach the shell."""
    lines: list[str] = []
    helped = False
    for line in iter(sys.stdin.buffer.readline, b""):
        lines.append(line.decode(sys.stdin.encoding, errors="replace"))
        if not helped and (state := safety.assess_note("".join(lines[-2:]))).level == "high":
            _tell(f"\n{safety.fixed_message(state)}\n")
            helped = True
    return "".join(lines)


def _read_note() -> str:
    content = sys.stdin.buffer.read(_MOST_BYTES)
    # Windows PowerShell writes UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not wide and b"\0" in content:
        raise InputError(t("Standard input is not text. Give the note as plain text."))
    try:
        return codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")().decode(content)
    except UnicodeError:
        return content.decode("cp1252", errors="replace")


def _ask_claude(check_in: CheckIn, names: list[str]) -> None:
    # Imported here, so that a check-in without Claude starts no slower.
    from ..backends.anthropic import Anthropic
    from ..checkin.claude import NoteRead
    from . import llm

    llm.run(read := NoteRead(check_in, names, Anthropic()))
    llm.say_remarks(read.backend)
    if read.failure:
        _tell(f"secondlook: {read.trouble(read.failure)}")


def _ask_person(check_in: CheckIn) -> list[str]:
    answers: list[str] = []
    _tell(f"\n{safety.fixed_message(check_in.safety)}" if check_in.safety.level == "medium" else "")
    for part in check_in.reflection.parts:
        _tell(as_text([part]))
        if part.kind == "question":
            _tell(t("Answer yes, no or not sure, or in your own words."))
            answers.append(sys.stdin.buffer.readline().decode(errors="replace").strip())
            # Help does not wait for the next question.
            if check_in.would_stop(answers):
                break
    return answers


def _paragraphs(check_in: CheckIn) -> Iterator[str]:
    reflection, codes = check_in.reflection, codes_of(check_in.pack)
    yield reflection.reply
    if check_in.in_crisis:
        yield t("Nothing was made of your note. Here it is, in case you want to show it to someone:")
        yield "".join(c if c.isprintable() or c == "\n" else " " for c in check_in.note.strip())
        return
    if reflection.questions:
        yield t("To answer, run this again with one --answer for each question so far, in order.")
    if reflection.hypotheses and not reflection.set_aside:
        lines = [
            f"  {translated(codes[each.code].name)} ({CONFIDENCE[each.confidence]()})"
            for each in reflection.hypotheses
        ]
        yield "\n".join([t("Patterns that may fit:"), *lines])
    if check_in.safety.level == "medium":
        yield safety.fixed_message(check_in.safety)
    yield f"{NOT_THERAPY()} {HELPLINES()}"


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
