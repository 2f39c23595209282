"""What is known of a picture once its words are recognised. Lengths are in ems of its usual text."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Fault = Literal["damaged", "too-large"]

# Lines of one paragraph are nearer than this, from middle to middle.
LINE_PITCH = 2.0
# Pictures that share nothing are set further apart than this.
GAP = 50


class Unreadable(Exception):
    """A host could not open a picture."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Word(NamedTuple):
    """One word or a run of them, as an engine finds it, in pixels. Confidence is from 0 to 1."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    confidence: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def lowered(self, by: float) -> "Box":
        return self._replace(top=self.top + by, bottom=self.bottom + by)


@dataclass(frozen=True)
class Line:
    text: str
    box: Box
    # The width of the chat that it stands in.
    room: float
    ground: Colour = (255, 255, 255)
    ink: Colour = (0, 0, 0)
    # The patch of its ground around it, unless that is the whole page.
    bubble: Box | None = None
    # The colour of a bar down its left side.
    stripe: Colour | None = None
    confidence: float = 1.0

    @property
    def contrast(self) -> float:
        """From 0 to 1: how far the ink goes from its ground towards black or white."""
        ink, ground = brightness(self.ink), brightness(self.ground)
        return abs(ink - ground) / max(1, 255 - ground if ink > ground else ground)

    @property
    def margins(self) -> tuple[float, float]:
        box = self.bubble or self.box
        return box.left, self.room - box.right

    @property
    def is_centred(self) -> bool:
        left, right = self.margins
        return abs(left - right) < 1.2 and min(left, right) > 1.8

    def lowered(self, by: float) -> "Line":
        return replace(self, box=self.box.lowered(by), bubble=self.bubble and self.bubble.lowered(by))

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.box.middle - other.box.middle) < 0.6

    def runs_on_from(self, above: "Line") -> bool:
        """Whether the two look like lines of one paragraph."""
        return (
            self.box.middle - above.box.middle < LINE_PITCH
            and difference(self.ground, above.ground) < 12
            and (self.is_level_with(above) or abs(self.box.left - above.box.left) < 2.5)
        )


@dataclass(frozen=True)
class Picture:
    # From top to bottom. Those of a sidebar stand left of zero.
    lines: list[Line]
    height: float
    # Where a bar across the top ends, and one across the bottom begins.
    header_end: float | None = None
    footer_start: float | None = None


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def difference(one: Colour, other: Colour) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


def is_colourful(colour: Colour) -> bool:
    return max(colour) - min(colour) > 70


def usual_contrast(lines: list[Line]) -> float:
    contrasts = sorted(line.contrast for line in lines for _ in range(len(line.text) // 8 + 1))
    return contrasts[len(contrasts) * 2 // 3] if contrasts else 0


def slices(width: int, height: int) -> list[tuple[int, int]]:
    """The top and bottom of each part that a long, scrolling screenshot is read in. They overlap."""
    tall = max(3 * width, 1500)
    overlap = tall // 4
    return [(top, min(height, top + tall)) for top in range(0, max(1, height - overlap), tall - overlap)]
