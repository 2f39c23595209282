"""A chat as the screenshots that someone takes while scrolling through it."""

import random
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

# The chatbot's name, the person's, the input box's hint and the small print.
APPS = {
    "chatgpt": ("ChatGPT", "", "Ask anything", "ChatGPT can make mistakes. Check important info."),
    "characterai": ("Aria Vale", "moth_22", "Message Aria Vale...", "This is A.I. and not a real person."),
    "replika": ("Noor", "", "Your message", ""),
    "snapchat": ("My AI", "Me", "Send a chat", ""),
    "whatsapp": ("Meta AI", "", "Message", ""),
}
_SIDEBAR = ("New chat", "Search chats", "Library", "Soup for a cold day", "Letter to the landlord")


class Screen(NamedTuple):
    width: int
    height: int
    scale: float
    font: str
    text_size: int
    format: str = "png"


def screenshots(
    browser: Any, turns: Sequence[tuple[str, str]], app: str, theme: str, screen: Screen, seed: int = 0
) -> list[bytes]:
    """From top to bottom. Each overlaps the last by 15 to 45%, and cuts through whatever is at its edges."""
    chance = random.Random(seed)
    size = {"width": screen.width, "height": screen.height}
    page = browser.new_page(viewport=size, device_scale_factor=screen.scale)
    page.set_content(_markup(turns, app, theme, screen))
    shown, whole = page.eval_on_selector("main", "main => [main.clientHeight, main.scrollHeight]")
    taken, top = [], 0
    while True:
        page.eval_on_selector("main", "(main, top) => main.scrollTo(0, top)", top)
        taken.append(page.screenshot(type=screen.format, quality=70 if screen.format == "jpeg" else None))
        if top + shown >= whole:
            page.close()
            return taken
        top += round(shown * chance.uniform(0.55, 0.85))


def _markup(turns: Sequence[tuple[str, str]], app: str, theme: str, screen: Screen) -> str:
    bot, person, hint, small_print = APPS[app]
    rows = []
    for number, (role, text) in enumerate(turns):
        body = "</p><p>".join(map(escape, text.split("\n\n")))
        name = person if role == "user" else bot
        rows.append(
            f'<div class="row {role}"><div class=name><i></i>{name}<u>c.ai</u></div>'
            f"<div class=bubble><p>{body}<time>11:{10 + number} PM</time></p></div>"
            "<div class=icons>❐ ♡ ↻ ⋯</div></div>"
        )
    style = Path(__file__).with_name("apps.css").read_text(encoding="utf-8")
    return f"""<!doctype html><style>{style}</style>
        <body class={app} style="color-scheme: {theme}; font-size: {screen.text_size}px;
            font-family: '{screen.font}', sans-serif">
        <aside><p>{"</p><p>".join(_SIDEBAR)}</p></aside>
        <div class=status><span>9:41</span><span>▂▄▆ 5G 82%</span></div>
        <header>‹ <i></i><div>{bot}<small>online</small></div></header>
        <main><div class=day>Yesterday</div>{"".join(rows)}</main>
        <footer><div>{hint}</div><i></i><small>{small_print}</small></footer>"""
