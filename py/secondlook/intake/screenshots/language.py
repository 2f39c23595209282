"""Which language's model the page's engine should read a picture with. The English one drops accents."""

import re
from collections import Counter

# Common words that an English model reads as they are, and that the other four languages lack.
_WORDS = {
    "en": "the and you that is it to of with have this what not are for my your but can just",
    "es": "el los las una con pero muy estoy quiero soy eres hola gracias yo puedo tengo del hay nadie",
    "pt": "eu nao não voce você uma com muito isso meu minha estou quero tenho em obrigado ela ele ao",
    "fr": "je les est et vous pas dans avec suis une pour qui veux moi toi ne j c qu au ce sur",
    "de": "ich und ist nicht der das ein eine mit dich mich mir auf wie zu auch bin habe dass mehr",
}
_LANGUAGE_OF = {word: code for code, words in _WORDS.items() for word in words.split()}


def language_of(text: str, so_far: str) -> str:
    """A change means another download and another reading, so it takes clear evidence."""
    votes = Counter(_LANGUAGE_OF.get(word) for word in set(re.findall(r"\w+", text.lower())))
    best = max(_WORDS, key=lambda code: votes[code])
    return best if votes[best] >= max(3, 2 * votes[so_far]) else so_far
