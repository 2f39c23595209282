"""The crisis rules' own examples, and a clumsy thumb to type them with."""

from string import ascii_lowercase

from secondlook.safety.data_files import load
from secondlook.safety.rulebook import rulebooks

BOOKS = rulebooks()
COMPILED = {
    code: load("crisis-rules" if code == "en" else f"crisis-rules-{code}")["languages"][code]
    for code in BOOKS
}
EXAMPLES = [
    text
    for book in BOOKS.values()
    for rule in book.rule + book.past
    for text in rule.matches + rule.near_misses
]


def mistyped(text, chance, share):
    """The text with a share of its letters substituted, dropped, doubled or swapped with the next."""
    letters = list(text)
    for at in reversed([at for at, each in enumerate(text) if each.isalpha() and chance.random() < share]):
        letter, following = letters[at], letters[at + 1 : at + 2]
        other = chance.choice(ascii_lowercase.replace(letter.lower(), ""))
        letters[at : at + 2] = chance.choice(
            [[other, *following], following, [letter, letter, *following], [*following, letter]]
        )
    return "".join(letters)
