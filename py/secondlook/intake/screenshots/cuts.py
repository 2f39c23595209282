"""Drops a line that the header, the input box or the picture's edge cuts through."""

from .picture import Line, usual_contrast

_SURE = 0.8
# In ems. A whole line has more than this between it and the end of its bubble.
_TOUCHING = 0.3


def without_cut_ends(lines: list[Line], top: float, bottom: float) -> list[Line]:
    """Half a line is read as nonsense. On a poor picture all lines are doubtful, and none is dropped.

    The chat is surely in full view from `top` to `bottom`.
    """
    usual = sorted(line.confidence for line in lines)[len(lines) // 2]
    least = min(_SURE, usual - 0.12)
    first, last = lines[0], lines[-1]
    # A bubble that is cut ends where its letters do.
    room_above = first.box.top - (first.bubble.top if first.bubble else top)
    room_below = (last.bubble.bottom if last.bubble else bottom) - last.box.bottom
    touching = [line for line, room in ((first, room_above), (last, room_below)) if room < _TOUCHING]
    # An input box that was not found, because its grey hint was misread.
    touching += [last] * (not last.bubble and last.contrast < 0.75 * usual_contrast(lines))
    return [line for line in lines if line.confidence >= least or line not in touching]
