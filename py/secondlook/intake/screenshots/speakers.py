"""Groups lines into messages, and finds whose each is from its side, its colour and any name above it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from ...models import Role
from ..build import other
from .names import Name
from .picture import GAP, Colour, Line, difference

# In ems: how much wider one margin is than the other, where the side is plain to see.
_LOPSIDED = 3.0
_SAME_COLOUR = 4
_ROLES: tuple[Role, Role] = ("user", "assistant")


@dataclass
class Block:
    """One bubble, or a run of lines on the page."""

    lines: list[Line]
    name: Name | None = None
    role: Role | None = None

    @property
    def in_bubble(self) -> bool:
        return 2 * sum(line.bubble is not None for line in self.lines) > len(self.lines)

    @property
    def margins(self) -> tuple[float, float]:
        if not self.in_bubble:
            return min(line.box.left for line in self.lines), min(
                line.room - line.box.right for line in self.lines
            )
        left, right = zip(*(line.margins for line in self.lines if line.bubble), strict=True)
        return median(left), median(right)

    @property
    def ground(self) -> Colour:
        return self.lines[len(self.lines) // 2].ground

    @property
    def stripe(self) -> Colour | None:
        return next((line.stripe for line in self.lines if line.stripe), None)

    @property
    def letters(self) -> int:
        return sum(len(line.text) for line in self.lines)


def blocks_of(lines: list[Line], names: dict[int, Name]) -> list[Block]:
    blocks: list[Block] = []
    name = None
    for number, line in enumerate(lines):
        if number in names:
            name = names[number] if names[number].text or not name else name
        elif name or not blocks or not _same_block(blocks[-1].lines[-1], line):
            blocks.append(Block([line], name))
            name = None
        else:
            blocks[-1].lines.append(line)
    return blocks


def _same_block(above: Line, line: Line) -> bool:
    if above.stripe and line.stripe and difference(above.stripe, line.stripe) > 80:
        return False
    if not (above.bubble and line.bubble):
        return line.runs_on_from(above)
    is_unbroken = above.bubble.bottom > line.box.middle or line.bubble.top < above.box.middle
    is_tight = line.runs_on_from(above) and line.box.middle - above.box.middle < 1.7
    return is_tight or (is_unbroken and difference(above.ground, line.ground) < 25)


def assign_roles(blocks: list[Block]) -> None:
    """A block stays without a role if it is no message, or if nothing in the pictures shows two sides."""
    for block in blocks:
        block.role = block.name.role if block.name else None
    if 2 * sum(block.letters for block in blocks if block.stripe) > sum(block.letters for block in blocks):
        _by_stripe(blocks)
    elif any(_side(block) == "user" for block in blocks):
        _by_side(blocks)
    elif any(block.role for block in blocks):
        _by_name(blocks)
    else:
        _by_colour(blocks)


def _side(block: Block) -> Role | None:
    left, right = block.margins
    if not block.in_bubble:
        # A bubble too pale to see. What is indented or centred on the page does not hug the right edge.
        return "user" if left - right > _LOPSIDED and right < 3 else None
    return None if abs(left - right) < _LOPSIDED else "user" if left > right else "assistant"


def _by_stripe(blocks: list[Block]) -> None:
    """Snapchat sets everything on the left. The person's bar is red, unless names show otherwise."""
    named = {block.role: block.stripe for block in blocks if block.role and block.stripe}
    for block in blocks:
        if (stripe := block.stripe) and not block.role:
            like = [role for role, colour in named.items() if difference(colour, stripe) < 80]
            unlike = [other(role) for role in named]
            by_redness: Role = "user" if stripe[0] > max(stripe[1:]) else "assistant"
            block.role = next(iter(like or unlike), by_redness)
    _by_name(blocks)


def _by_name(blocks: list[Block]) -> None:
    """A name holds until the next. What stands above the first is the end of the other side's message."""
    role: Role | None = None
    waiting: list[Block] = []
    for above, block in zip([None, *blocks], blocks, strict=False):
        if above and block.lines[0].box.top - above.lines[-1].box.top > GAP:
            role = None
        if block.role:
            for each in waiting:
                each.role = other(block.role)
            role, waiting = block.role, []
        elif role:
            block.role = role
        else:
            waiting.append(block)
    for each in waiting:
        each.role = "assistant"


def _by_side(blocks: list[Block]) -> None:
    for block in blocks:
        block.role = block.role or _side(block)
    sure = {role: [each for each in blocks if each.role == role and each.in_bubble] for role in _ROLES}
    grounds = {role: _commonest(each.ground for each in sure[role]) for role in _ROLES}
    # Each side's bubbles line up along its own edge.
    edges = {
        role: median(each.margins[role == "user"] for each in sure[role]) for role in _ROLES if sure[role]
    }
    on_page = sum(each.letters for each in blocks if not each.role and not each.in_bubble)
    has_bubbles = sum(each.letters for each in sure["assistant"]) > 3 * on_page
    starts = {round(each.lines[0].box.left) for each in sure["assistant"]}
    for block in blocks:
        if block.role:
            continue
        if block.in_bubble:
            block.role = _wide_bubbles_side(block, grounds, edges)
        elif not has_bubbles or block.letters > 30 or round(block.lines[0].box.left) in starts:
            block.role = "assistant"


def _commonest(colours: Iterable[Colour]) -> list[Colour]:
    return [colour for colour, _ in Counter(colours).most_common(8)]


def _wide_bubbles_side(block: Block, grounds: dict[Role, list[Colour]], edges: dict[Role, float]) -> Role:
    left, right = block.margins
    if not grounds["assistant"] and left - right < 1:
        # Such as a block of code, in a reply that is written on the page itself.
        is_users = any(difference(block.ground, each) <= _SAME_COLOUR for each in grounds["user"])
        return "user" if is_users and left > 2 else "assistant"
    by_colour = [
        role
        for role in _ROLES
        if any(difference(block.ground, each) <= _SAME_COLOUR for each in grounds[role])
    ]
    by_edge = [role for role, edge in edges.items() if abs(block.margins[role == "user"] - edge) < 0.6]
    for found in (by_colour, by_edge):
        if len(found) == 1:
            return found[0]
    if not by_colour and not by_edge and len(edges) == 1:
        return other(*edges)
    return "user" if left > right else "assistant"


def _by_colour(blocks: list[Block]) -> None:
    """Nothing stands far to the right. Two colours of bubble are then two speakers."""
    bubbles = [block for block in blocks if block.in_bubble]
    if 2 * sum(block.letters for block in bubbles) < sum(block.letters for block in blocks):
        groups = [bubbles, [block for block in blocks if not block.in_bubble]]
        if not any(block.margins[0] - block.margins[1] > 1 for block in bubbles):
            return
    else:
        is_like = [difference(block.ground, bubbles[0].ground) <= _SAME_COLOUR for block in bubbles]
        groups = [
            [each for each, like in zip(bubbles, is_like, strict=True) if like is side]
            for side in (True, False)
        ]

    def likeness_to_person(group: list[Block]) -> tuple[float, float]:
        if not group:
            return 0.5, 0
        lean = median(block.margins[0] - block.margins[1] for block in group)
        return (lean > 0.5), -median(block.letters for block in group)

    for role, group in zip(_ROLES, sorted(groups, key=likeness_to_person, reverse=True), strict=True):
        for block in group:
            block.role = role
    for block in blocks:
        block.role = block.role or ("assistant" if block.letters > 30 else None)
