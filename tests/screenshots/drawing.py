"""Chats drawn as blocks of colour, with the words that a faultless engine would find in them."""

import textwrap
from dataclasses import dataclass, replace
from io import BytesIO

from PIL import Image, ImageDraw

from secondlook.intake import Source
from secondlook.intake.screenshots import Pixels, Recognised, Word, measure, with_recognised
from secondlook.pipeline import Settings, analyze_sources, finish

WIDTH, LETTER, PITCH, HEADER, FOOTER = 400, 8, 22, 90, 80
GREY = (140, 140, 140)


@dataclass(frozen=True)
class Look:
    page: str = "white"
    ink: str = "black"
    # Bubbles. Without one, that side writes on the page.
    mine: str | None = None
    theirs: str | None = None
    my_ink: str | None = None
    # Names above each message, the person's first.
    names: tuple[str, str] | None = None
    stripes: tuple[str, str] | None = None
    stamps: bool = False
    hint: str = "Message"


LOOKS = {
    "ChatGPT": Look(mine="#f4f4f4", hint="Ask anything"),
    "ChatGPT, dark": Look("#212121", "white", "#303030", hint="Ask anything"),
    "Character.AI": Look("#18181b", "white", "#2a2b30", "#2a2b30", names=("moth_22", "Luna c.ai")),
    "Character.AI, all on the left": Look(names=("moth_22", "Luna c.ai"), hint="Message Luna..."),
    "Replika": Look("#c9d4f2", "black", "#3b5bdb", "white", "white", hint="Your message"),
    "Snapchat": Look(names=("ME", "MY Al"), stripes=("#f23c57", "#0eadff"), hint="Send a chat"),
    "WhatsApp": Look("#efeae2", "black", "#d9fdd3", "white", stamps=True),
    "WhatsApp, dark": Look("#0b141a", "white", "#005c4b", "#202c33", stamps=True),
}


@dataclass
class Sheet:
    image: Image.Image
    words: list[Word]

    def write(self, text, x, y, ink, letter=LETTER):
        pen = ImageDraw.Draw(self.image)
        for word in text.split():
            self.words.append(Word(word, x, y, x + letter * len(word), y + 14, 0.95))
            for stroke in range(x + 1, x + letter * len(word), letter):
                pen.rectangle((stroke, y + 1, stroke + 1, y + 13), ink)
            x += letter * (len(word) + 1)

    def picture(self, **options):
        return measure(self.words, Pixels(*self.image.size, self.image.tobytes()), **options)


def blank(height, colour="white", width=WIDTH):
    return Sheet(Image.new("RGBA", (width, height), colour), [])


def whole_chat(turns, look):
    """`turns` are "u text" and "a text". The sheet is as long as the chat."""
    sheet, y = blank(160 * len(turns) + 200, look.page), 10
    pen = ImageDraw.Draw(sheet.image)
    sheet.write("Yesterday", 173, y, GREY, 6)
    y += 30
    for turn in turns:
        is_bot = turn[0] == "a"
        bubble = look.theirs if is_bot else look.mine
        lines = [line for part in turn[2:].split("\n") for line in textwrap.wrap(part, 36) or [""]]
        width = max(LETTER * max(map(len, lines)), 50 * look.stamps)
        x = WIDTH - 24 - width if bubble and not is_bot else 24
        if look.names:
            name = look.names[is_bot]
            at = x if x == 24 else WIDTH - 24 - 7 * len(name)
            sheet.write(name, at, y, look.stripes[is_bot] if look.stripes else look.ink, 7)
            y += 28 if bubble else PITCH
        bottom = y + PITCH * len(lines) + 14 * look.stamps
        if bubble:
            pen.rectangle((x - 12, y - 8, x + width + 12, bottom + 2), bubble)
        if look.stripes:
            pen.rectangle((14, y - 3, 15, bottom - 4), look.stripes[is_bot])
        for number, line in enumerate(lines):
            sheet.write(line, x, y + PITCH * number, look.ink if is_bot else look.my_ink or look.ink)
        if look.stamps:
            sheet.write("11:42 PM", x + width - 48, bottom - 17, GREY, 6)
        y = bottom + 24
    return replace(sheet, image=sheet.image.crop((0, 0, WIDTH, y)))


def screen(chat, look, top, height=420, draft=None):
    """What a phone shows of the chat from `top` down. A line cut through is read as nonsense."""
    sheet = blank(HEADER + height + FOOTER, look.page)
    sheet.write("9:41", 20, 14, look.ink)
    sheet.write("5G 82%", 330, 14, look.ink)
    sheet.write("Luna", 60, 52, look.ink)
    sheet.image.paste(chat.image.crop((0, top, WIDTH, min(top + height, chat.image.height))), (0, HEADER))
    for word in chat.words:
        shown = min(word.bottom, top + height) - max(word.top, top)
        moved = word._replace(top=word.top - top + HEADER, bottom=word.bottom - top + HEADER)
        if shown > 4:
            sheet.words.append(moved if shown > 11 else moved._replace(text=word.text[::-1], confidence=0.3))
    if draft:
        sheet.image.paste("white", (14, HEADER + height + 12, WIDTH - 14, HEADER + height + 52))
    sheet.write(draft or look.hint, 30, HEADER + height + 25, look.ink if draft else GREY)
    return sheet


def screens(turns, look, step=300):
    chat = whole_chat(turns, look)
    return [screen(chat, look, top) for top in range(0, max(1, chat.image.height - 420 + step), step)]


def report_of(sheets, names="abcdefghijklmnopqrstuvwxyz", kind="picture"):
    pictures = [sheet.picture(on_paper=kind == "scan") for sheet in sheets]
    files = [pictures] if kind == "scan" else [[picture] for picture in pictures]
    found = {number: Recognised(kind, file) for number, file in enumerate(files)}
    sources = [Source(name, BytesIO()) for name in names[: len(files)]]
    return finish(analyze_sources(with_recognised(sources, found), Settings()))


def turns_of(report):
    (conversation,) = report.conversations
    return [f"{turn.role[0]} {turn.text}" for turn in conversation.turns]
