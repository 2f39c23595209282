"""Looks at a picture's colours: what stands behind a word, and how far that reaches."""

from collections import deque
from dataclasses import dataclass

from .picture import Box, Colour, brightness, difference


@dataclass(frozen=True)
class Pixels:
    width: int
    height: int
    # Red, green, blue and alpha, row by row.
    data: bytes

    def at(self, x: float, y: float) -> Colour:
        """Outside the picture, its nearest edge."""
        column = 0 if x < 0 else self.width - 1 if x >= self.width else int(x)
        row = 0 if y < 0 else self.height - 1 if y >= self.height else int(y)
        start = 4 * (row * self.width + column)
        return self.data[start], self.data[start + 1], self.data[start + 2]

    def within(self, box: Box, columns: int = 40, rows: int = 7) -> list[Colour]:
        """A grid of samples, from dark to light."""
        across, down = (box.right - box.left) / columns, (box.bottom - box.top) / (rows - 1)
        samples = [
            self.at(box.left + (column + row / rows) * across, box.top + row * down)
            for row in range(rows)
            for column in range(columns)
        ]
        return sorted(samples, key=brightness)

    def colours(self, box: Box, em: float) -> tuple[Colour, Colour]:
        """The ground and the ink of some text. Strokes cover far less than half of it."""
        pad = 0.22 * em
        samples = self.within(Box(box.left - pad, box.top - pad, box.right + pad, box.bottom + pad))
        ground = samples[len(samples) // 2]
        return ground, max(samples[2], samples[-3], key=lambda ink: abs(brightness(ink) - brightness(ground)))

    def reach(
        self, ground: Colour, x: float, y: float, step: tuple[float, float], most: int, hop: int
    ) -> int:
        """How many steps the ground goes on for. It may shade slowly, and `hop` steps may be missing."""
        lately = deque([ground] * 3, maxlen=3)
        missed = 0
        for taken in range(most):
            colour = self.at(x + taken * step[0], y + taken * step[1])
            if not differ(colour, lately[0]):
                lately.append(colour)
                missed = 0
            elif (missed := missed + 1) > hop:
                return taken - hop
        return most - missed


def differ(one: Colour, other: Colour) -> bool:
    """A pale bubble on white differs by little, and JPEG blurs hue more than brightness."""
    return one != other and (abs(brightness(one) - brightness(other)) > 4.5 or difference(one, other) > 14)
