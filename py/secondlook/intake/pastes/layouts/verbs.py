"""How the sites' labels say "said". English, French, German and Chinese were seen on real pages."""

import re

PERSON_SAID = (
    r"you said|vous avez dit|du hast gesagt|du sagtest|(?:tú )?dijiste|has dicho|você disse"
    r"|hai detto|j(?:e|ij) zei|du sa(?:de|gde)?|[你您][說说]|вы сказали|나의 말|あなたの発言"
)
NAME_SAID = r"said|a dit|sagte|hat gesagt|dijo|ha dicho|disse|ha detto|zei|sagde|[說说]|сказал|の発言|의 말"
NAME_RESPONDED = (
    r"responded|hat geantwortet|antwortete|a répondu|respondió|ha respondido|respondeu|ha risposto|antwoordde"
)
_ENDS_IN_SAID = re.compile(rf"(?:{NAME_SAID}|{PERSON_SAID})\Z")


def ends_in_said(words: str) -> bool:
    return bool(_ENDS_IN_SAID.search(words[-16:].lower()))
