"""What the person should know about a conversation before trusting its findings."""

import re

from ..models import Conversation, Notice, Turn
from ..wording import t

_SAMPLED_TURNS = 24
_SAMPLED_CHARACTERS = 400
_CODE = r"[={}\[\]_]|;$"

_ENGLISH = """the and to of you that it for with this are have not but what your can how my be at or from
about they would there will if like just i is we he she it's i'm don't does should when which why yes please
thanks"""
# Common words of other languages in Latin script, without those that English or code also use.
_FOREIGN = """der das und ist nicht ich ein eine mit für auf wie zu sich auch mir mich dich bin habe wir sie
aber oder noch sehr muss kann dass le les des une est et je tu vous pas que qui dans avec à il ce ça suis
très mais du au de la en un el los las una es por para con qué cómo muy pero más estoy soy eres hola gracias
se lo su te não você uma com eu é muito isso meu estou che di non sono è della questo perché ho molto sei
het een ik niet van zijn dat voor jij wat och att det är jag inte som på og ikke jeg er nie się jest że czy
jak jsem bir ve bu için çok değil ja ei että olen mitä yang dan saya tidak ini itu dengan untuk apa aku kamu
ang ng mga ako hindi ko sa na și în nu sunt az és nem hogy egy kwa ni ya wa không là của tôi bạn hai hain
mein kya nahi"""
_ENGLISH_WORDS, _FOREIGN_WORDS = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())


def cautions(conversation: Conversation) -> list[Notice]:
    """What the person should know about one conversation: one-sided, not English, guessed speakers."""
    notices = []
    if conversation.speakers.guessed:
        message = t("Who said what is a guess. If it is the wrong way round, swap the speakers.")
        notices.append(Notice(id="speakers-guessed", message=message))
    if len(roles := {turn.role for turn in conversation.turns}) == 1:
        if "user" in roles:
            message = t("Only the person's side was found. Patterns on the other side cannot show.")
        else:
            message = t("Only the chatbot's side was found. Patterns on the other side cannot show.")
        notices.append(Notice(id="one-sided", message=message))
    if _is_foreign(_sample(conversation.turns)):
        message = t(
            "This does not seem to be in English. The checks on this device read only English, so "
            "they will miss patterns and signs of crisis."
        )
        notices.append(Notice(id="not-english", message=message))
    return notices


def _sample(turns: list[Turn]) -> str:
    # An odd step takes from both sides.
    chosen = turns[:: len(turns) // _SAMPLED_TURNS | 1]
    size = _SAMPLED_CHARACTERS * max(1, 6 // max(1, len(chosen)))
    text = "\n".join(turn.text[:size].partition("```")[0] for turn in chosen)
    return text.replace("’", "'")


def _is_foreign(text: str) -> bool:
    if sum(word in _ENGLISH_WORDS for word in text.lower().split()) > text.count(" ") * 0.2 + 1:
        return False
    text = "\n".join(line for line in text.split("\n") if not re.search(_CODE, line))
    words = [word.strip('.,!?¿¡:;"*«»“”') for word in text.split()]
    english = sum(word.lower() in _ENGLISH_WORDS for word in words)
    # Runs of letters, so that Greek in a formula does not count.
    other_script = len("".join(re.findall(r"[\u0370-\u1dff\u3040-\ud7af]{2,}", text)))
    if other_script >= 6 and other_script > len(re.findall("[A-Za-z]", text)) / 2:
        return True
    # Capitalised words do not count, since English has Los Angeles and El Paso.
    foreign = [word for word in words if word in _FOREIGN_WORDS]
    accented = [word for word in words if re.search("[ß-öø-ž\u1ea0-\u1ef9]", word)]
    signs = foreign + accented
    return len(set(signs)) >= 3 and len(signs) > max(2 * english, len(words) * 0.1)
