"""Makes the words of one picture into lines, each with its colours, its bubble and its place."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from .picture import Box, Colour, Line, Picture, Word, brightness, difference, is_colourful
from .pixels import Pixels, differ
from .spelling import respelled

# A time of day with its ticks, as loosely as an engine reads such small print.
STAMP = r"(?:[Ee]dited )?[\dlI]{1,2}[:.]?\d\d(?: ?[AaPp]\.? ?\w{1,2}\.?)?(?: ?[^\s\d]{1,3}){0,2}"
_WORD_GAP = 1.5
_STEPS_PER_EM = 6
_WIDEST_PHONE = 45
_TALLEST_BAR = 9
_WIDEST_STAMP = 6


def measure(words: Sequence[Word], pixels: Pixels, *, on_paper: bool = False) -> Picture:
    """`on_paper` is for a page of a PDF, whose margins are no part of the screen that it shows."""
    words = [word for word in words if word.text.strip() and word.right > word.left]
    if not words:
        return Picture([], 0)
    screen = _Screen(pixels, _em(words), on_paper)
    lines = [line for row in screen.rows(words) for line in screen.lines(row)]
    return Picture(
        _in_reading_order(lines), (screen.frame.bottom - screen.frame.top) / screen.em, *screen.bars()
    )


def _em(words: Sequence[Word]) -> float:
    """From the width of letters, since engines agree on that and not on the height of a box."""
    widths = [(word.right - word.left) / len(word.text) for word in words for _ in word.text]
    return max(4, 2.05 * median(widths))


def _in_reading_order(lines: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.box.middle):
        if rows and line.is_level_with(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.left)]


def _around(words: Sequence[Word]) -> Box:
    # One word's box is now and then far too tall.
    tops, bottoms = sorted(word.top for word in words), sorted(word.bottom for word in words)
    spare = len(words) // 4
    return Box(words[0].left, tops[spare], max(word.right for word in words), bottoms[-1 - spare])


def _is_fainter(one: Colour, other: Colour, ground: Colour) -> bool:
    return abs(brightness(one) - brightness(ground)) < 0.8 * abs(brightness(other) - brightness(ground))


class _Screen:
    def __init__(self, pixels: Pixels, em: float, on_paper: bool) -> None:
        self.pixels, self.em, self.step = pixels, em, em / _STEPS_PER_EM
        self.frame = self._inside_margins() if on_paper else Box(0, 0, pixels.width, pixels.height)
        if self.frame.right - self.frame.left > _WIDEST_PHONE * em:
            self.frame = self.frame._replace(left=self._sidebar_end())

    def rows(self, words: Sequence[Word]) -> list[list[Word]]:
        rows: list[list[Word]] = []
        unfinished: list[list[Word]] = []
        for word in sorted(words, key=lambda word: word.left):
            unfinished = [row for row in unfinished if word.left - row[-1].right < _WORD_GAP * self.em]
            nearest = min(unfinished, key=lambda row: self._rise(row, word), default=None)
            if nearest and self._rise(nearest, word) < 0.6 and not self._parted(nearest[-1], word):
                nearest.append(word)
            else:
                rows.append([word])
                unfinished.append(rows[-1])
        return rows

    def _rise(self, row: list[Word], word: Word) -> float:
        return min(abs(each.top + each.bottom - word.top - word.bottom) for each in row[-2:]) / 2 / self.em

    def _parted(self, before: Word, after: Word) -> bool:
        """Such as a letter on an avatar, and the message beside it."""
        if after.left - before.right < 0.7 * self.em and len(before.text) > 1:
            return False
        one, other = (self.pixels.colours(_around([word]), self.em)[0] for word in (before, after))
        return difference(one, other) > 20

    def lines(self, row: list[Word]) -> Iterator[Line]:
        """The row, without any time stamp at its end."""
        box = _around(row)
        ground, ink = self.pixels.colours(box, self.em)
        row = [word for word in row if not self._is_drawing(word, ground, ink)]
        if not row:
            return
        box = _around(row)
        bubble, stripe = self._bubble(box, ground), self._stripe(box, ground, ink)
        if bubble and (start := self._stamp_start(row, ground)):
            row = row[:start]
            box = _around(row)
        text = " ".join(word.text.strip() for word in row)
        letters = sum(len(word.text) for word in row)
        confidence = sum(word.confidence * len(word.text) for word in row) / letters
        text = re.sub(r"^\| (?=[I|])|^\|(?=\w\w)", "", text) if stripe else text
        room = (self.frame.right - self.frame.left) / self.em
        # An engine that gives whole lines leaves only the stamp's text to go by.
        if bubble and (stamp := re.search(rf"(?<=[^\d:])(?<!\d\.) ?({STAMP})$", text)):
            small = box._replace(left=max(box.left, box.right - 0.3 * self.em * len(stamp[1])))
            faint = self.pixels.colours(small, self.em)[1]
            ink = self.pixels.colours(box._replace(right=(box.left + small.left) / 2), self.em)[1]
            if _is_fainter(faint, ink, ground):
                yield Line(stamp[1], self._in_ems(small), room, ground, faint, bubble)
                text, box = text[: stamp.start()], box._replace(right=small.left)
                confidence = max(confidence, row[0].confidence)
        yield Line(respelled(text), self._in_ems(box), room, ground, ink, bubble, stripe, confidence)

    def _stamp_start(self, row: list[Word], ground: Colour) -> int | None:
        """Small, faint print that stands a little apart. It is read as anything but a sure word."""
        for start in range(max(1, len(row) - 4), len(row)):
            word, before = row[start], _around(row[:start])
            is_word = (
                word.confidence > 0.8 and re.search(r"[^\W\d_]{2}", word.text) and not word.text[0].isdigit()
            )
            is_small = word.bottom - word.top < 0.65 * self.em or word.top > before.middle - 0.15 * self.em
            is_apart = word.left - before.right > 0.4 * self.em
            if is_word or not (is_small and is_apart) or row[-1].right - word.left > _WIDEST_STAMP * self.em:
                continue
            faint, ink = (self.pixels.colours(box, self.em)[1] for box in (_around(row[start:]), before))
            if len(word.text) > 2 and _is_fainter(faint, ink, ground):
                return start
        return None

    def _is_drawing(self, word: Word, ground: Colour, ink: Colour) -> bool:
        """An emoji or a coloured bar, read as a letter or two."""
        if len(word.text) > 3 or (word.confidence > 0.9 and word.text.isalpha()):
            return False
        samples = self.pixels.within(Box(*word[1:5]), 8, 5)
        unlike = [each for each in samples if min(difference(each, ground), difference(each, ink)) > 70]
        return not is_colourful(ground) and sum(map(is_colourful, unlike)) > 0.4 * len(samples)

    def _in_ems(self, box: Box) -> Box:
        origin = (self.frame.left, self.frame.top) * 2
        return Box(*(round((edge - zero) / self.em, 2) for edge, zero in zip(box, origin, strict=True)))

    def _walk(
        self, ground: Colour, x: float, y: float, way: tuple[int, int], length: float, hop: int
    ) -> float:
        step = (way[0] * self.step, way[1] * self.step)
        return self.step * self.pixels.reach(ground, x, y, step, max(0, int(length / self.step)) + 1, hop)

    def _bubble(self, box: Box, ground: Colour) -> Box | None:
        # A name between an avatar and a badge is hemmed in too, but it stands on the page's own colour.
        if not any(
            differ(ground, self.pixels.at(x, box.middle)) for x in (self.frame.left, self.frame.right)
        ):
            return None
        # Above and below the letters too, to get past an emoji or a time stamp.
        rows = (box.middle, box.top - self.step, box.bottom + self.step)
        to_left, to_right = box.left - self.frame.left, self.frame.right - box.right
        left = box.left - max(self._walk(ground, box.left, y, (-1, 0), to_left, 2) for y in rows)
        right = box.right + max(self._walk(ground, box.right, y, (1, 0), to_right, 2) for y in rows)
        margins = left - self.frame.left, self.frame.right - right
        if min(margins) < self.step / 2 or sum(margins) < 1.5 * self.em:
            return None
        up, down = (
            max(
                self._walk(ground, x, box.middle, (0, way), 4 * self.em, 0)
                for x in (left + 2 * self.step, right - 2 * self.step)
            )
            for way in (-1, 1)
        )
        # JPEG's blotches around a small word are no bubble.
        is_blotch = max(up + down, box.bottom - box.top) < self.em
        return None if is_blotch else self._in_ems(Box(left, box.middle - up, right, box.middle + down))

    def _stripe(self, box: Box, ground: Colour, ink: Colour) -> Colour | None:
        if is_colourful(ground) or is_colourful(ink):
            return None
        columns = range(int(box.left - 1.4 * self.em), int(box.left + 0.2 * self.em))
        rows = (box.middle - 0.4 * self.em, box.middle + 0.4 * self.em)
        found = [x for x in columns if all(is_colourful(self.pixels.at(x, y)) for y in rows)]
        if not found or found[-1] - found[0] > 0.45 * self.em:
            return None
        is_avatar = is_colourful(self.pixels.at(found[0] - 0.25 * self.em, box.middle))
        return None if is_avatar else self.pixels.at(found[len(found) // 2], box.middle)

    def bars(self) -> tuple[float | None, float | None]:
        """Where the colour changes at both sides at once, near the top and near the bottom."""
        left, top, right, bottom = self.frame
        columns = (left + 1, left + 2 * self.step, right - 2 * self.step, right - 2)
        depths = range(int(1.5 * self.em), int(min(_TALLEST_BAR * self.em, (bottom - top) / 3)))

        def edges(start: float, way: int) -> Iterator[float]:
            for y in (start + way * depth for depth in depths):
                if all(differ(self.pixels.at(x, y), self.pixels.at(x, y - 3 * way)) for x in columns):
                    yield (y - top) / self.em

        return max(edges(top, 1), default=None), min(edges(bottom, -1), default=None)

    def _sidebar_end(self) -> float:
        left, top, right, bottom = self.frame
        rows = [top + (bottom - top) * (number + 0.5) / 20 for number in range(20)]
        for x in range(int(left + 0.42 * (right - left)), int(left + 2 * self.em), -2):
            if sum(differ(self.pixels.at(x, y), self.pixels.at(x - 4, y)) for y in rows) >= 19:
                return x
        return left

    def _inside_margins(self) -> Box:
        width, height, paper = self.pixels.width, self.pixels.height, self.pixels.at(0, 0)
        stride = max(int(self.em / 3), max(width, height) // 250, 1)
        marked = [
            (x, y)
            for y in range(0, height, stride)
            for x in range(0, width, stride)
            if difference(self.pixels.at(x, y), paper) > 8
        ]
        if not marked:
            return Box(0, 0, width, height)
        columns, slack = [x for x, _ in marked], 0.5 * self.em
        return Box(min(columns) - slack, marked[0][1] - slack, max(columns) + slack, marked[-1][1] + slack)
