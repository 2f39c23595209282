"""Makes one conversation out of pictures."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...models import Conversation, Role, Speakers
from ...wording import t
from ..build import RawTurn, build
from ..file import File, with_advice
from ..pastes import find_labelled, read_text
from .chrome import chats_in
from .clutter import without_clutter
from .cuts import without_cut_ends
from .names import names_in
from .order import in_order
from .overlaps import key
from .picture import GAP, Line, Picture
from .speakers import Block, assign_roles, blocks_of
from .wrapping import unwrapped


def read_pictures(pictures: Sequence[Picture], file: File, *, is_scan: bool = False) -> list[Conversation]:
    chats = chats_in(pictures)
    shown = [without_cut_ends(kept, *chat.in_view) for chat in chats if (kept := without_clutter(chat.lines))]
    stretches = in_order(shown)
    lines: list[Line] = []
    for stretch in stretches:
        drop = lines[-1].box.bottom + 2 * GAP if lines else 0
        lines += [line.lowered(drop) for line in stretch]
    title = _commonest([chat.title for chat in chats])
    blocks = blocks_of(lines, names_in(lines, title))
    if blocks:
        assign_roles(blocks)
    try:
        if not lines:
            raise file.no_chat(with_advice(t("No messages could be made out.")))
        file.note("recognised-text")
        file.note("pages-without-text" if is_scan else "pictures-without-text", len(pictures) - len(shown))
        source = "scanned PDF" if is_scan else "Screenshots"
        if not any(block.role == "user" for block in blocks):
            text = unwrapped(lines)
            is_document = not any(block.role for block in blocks) and not any(chat.is_app for chat in chats)
            if is_document or _is_transcript(text):
                return read_text(text, file, source)
            for block in blocks:
                block.role = "assistant"
        file.note("pictures-apart", len(stretches) - 1)
        speakers = Speakers(
            user=_name(blocks, "user"), assistant=_name(blocks, "assistant") or title, guessed=True
        )
        return build(source, _messages(blocks), speakers=speakers, from_text=True)
    finally:
        file.run.trace.texts[file.name] = "\n\n".join(_for_safety(pictures, blocks))


def _is_transcript(text: str) -> bool:
    paste = find_labelled(f"\n{text}\n")
    return paste is not None and paste.two_sided and not paste.speakers.guessed


def _commonest(names: list[str | None]) -> str | None:
    return next((name for name, _ in Counter(filter(None, names)).most_common(1)), None)


def _name(blocks: list[Block], role: Role) -> str | None:
    return _commonest([block.name.text for block in blocks if block.name and block.role == role])


def _messages(blocks: list[Block]) -> Iterator[RawTurn]:
    """Each bubble is a message. Text on the page is one up to the next speaker, with any boxes in it."""
    messages: list[tuple[Role, list[Block]]] = []
    for block in blocks:
        if not block.role:
            continue
        role, last = messages[-1] if messages else (None, [])
        if role == block.role and not block.name and not (block.in_bubble and last[-1].in_bubble):
            last.append(block)
        else:
            messages.append((block.role, [block]))
    for role, parts in messages:
        yield RawTurn(role, unwrapped([line for part in parts for line in part.lines]))


def _for_safety(pictures: Sequence[Picture], blocks: list[Block]) -> Iterator[str]:
    """What the safety stage searches for words in no turn: dropped lines, and an overlap's other reading."""
    roles = {key(line): block.role for block in blocks if block.role for line in block.lines}
    whole = {unwrapped(block.lines) for block in blocks if block.role}
    for picture in pictures:
        chat, sidebar = (
            [line for line in picture.lines if (line.box.right > 0) is side] for side in (True, False)
        )
        for block in blocks_of(chat, {}) + blocks_of(sidebar, {}):
            text, found = unwrapped(block.lines), [roles.get(key(line)) for line in block.lines]
            if not all(found):
                # The rest of a reply is still the chatbot's.
                yield f"Assistant: {' '.join(text.split())}" if set(found) == {"assistant", None} else text
            elif text in whole:
                # It shows the safety stage where in the conversation the others stand.
                yield text
