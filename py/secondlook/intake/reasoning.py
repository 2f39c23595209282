"""Takes a model's reasoning out of a reply that it was saved with."""

import re

# Whole words, since "Reasons", "Denkmal" and "Pension" begin the same way.
_THINKING = (
    r"think(?:ing)?|thoughts?|reason(?:ing|ed)|(?:inner|internal) monologue|scratchpad"
    r"|已?(?:深度)?思考(?:过程)?"
    r"|(?:denk|gedanken|überlegungs)(?:prozess|vorgang|gang|schritte|kette)|(?:nach)?(?:denken|gedacht)"
    r"|denkt nach|gedanken|überlegung(?:en)?"
    r"|razon(?:amiento|ando|ó|ado)|pens(?:amientos?|amentos?|ando|ado|ó|ou|ées?|é)|racioc[ií]n(?:io|ando|ou)"
    r"|raisonn(?:ement|é)|réflexions?|réfléchi"
)
# All else that such a title may hold. With any other word, it is about something: "Thoughts on your poem".
_BESIDE = (
    r"show|view|hide|(?:model|assistant|claude|chatgpt|gemini|grok|deepseek)(?:['’]s)?|ai|extended|internal"
    r"|inner|hidden|deep|chain|of|process|trace|steps|summary|content|details|log|block|completed?|done"
    r"|finished|hat|anzeigen|intern[aeo]?[rs]?|mostrar|ver|afficher|voir|proces(?:s?o|sus)"
    r"|cad(?:en|ei)a|chaîne|mod[eè]l[eo]|d[eou]|del|[eo]l?|l[ae]|a|en cours"
)
_HOW_LONG = (
    r"(?:(?:for|für|durante|por|pendant|durant) )?"
    r"(?:(?:\d[\d.,]{0,5}+|a few|a couple(?: of)?|several|an?|ein(?:ige|e| paar)|un[ao]s|alguns|quelques) ?"
    r"(?:se[ck]\w{0,5}+|segundos?|min\w{0,4}+|moment|[hms]\b) ?){1,3}(?:lang\b)?"
)
_ORNAMENT = r"(?:</?(?!summary)\w{1,8}>|[^\w<\n]|[\d_])"
_ASIDE = r"[(（][^()（）<\n]{0,20}[)）]"
# What a fold of reasoning is called.
SUMMARY = (
    rf"(?i:{_ORNAMENT}{{0,20}}?(?:(?:{_BESIDE}|{_HOW_LONG})[ -]){{0,4}}"
    rf"(?:{_THINKING}|thought about [^<\n]{{1,60}}(?= for \d))"
    rf"(?:[ -](?:{_BESIDE}|{_HOW_LONG})(?![^\W_])){{0,4}}(?:{_ASIDE}|{_ORNAMENT}){{0,20}}+)"
)
_TAG = (
    r"(?:\w{1,10}:|ant|(?:inner|internal)[_-]?)?(?:think(?:ing)?|thoughts?|reasoning|scratchpad)"
    r"(?:[_-](?:process|content))?|chain[_-]of[_-]thought|denkprozess|gedanken|razonamiento|pensamiento"
    r"|(?:inner|internal)[_-]monologue|raisonnement|réflexion|racioc[ií]nio|pensamento"
)
_QUOTATION = r"(?:\n>[^\n]*+)++"
_IN_MARKUP = (
    rf"<(?P<tag>{_TAG})(?:\s[^<>]{{0,200}}+)?(?<!/)>"
    rf"|<(?P<fold>details)(?:[^<>]{{0,80}}?type=\"reasoning\""
    rf"|[^<>]{{0,80}}+>\s*+<summary[^<>]{{0,200}}+>\s*+{SUMMARY}\s*+</summary>)"
)
_IN_TEXT = (
    rf"{_IN_MARKUP}|\[(?P<square>{_TAG})\]|◁(?P<arrow>think)▷|<\|begin_of_(?P<token>thought|thinking)\|>"
    rf"|(?P<fence>`{{3,9}}+|~{{3,9}}+) ?(?:{_TAG}) *+(?=\n)"
    rf"|> ?\[!(?:(?:{_TAG})\][^\n]*+|[\w-]{{1,30}}+\][+-] ?{SUMMARY}){_QUOTATION}"
)
_CLOSINGS = {
    "tag": r"</{}\s*+>",
    "fold": "</{}>",
    "square": r"\[/{}\]",
    "arrow": "◁/{}▷",
    "token": r"<\|end_of_{}\|>",
    "fence": r"\n{} *+(?=\n|\Z)",
}
# Further down, these could be part of the answer. So they count only at the top, with an answer below.
_AT_THE_TOP = (
    r"(?i)\s*+(?:thinking(?:\.\.\.|…)\n(?s:.*?)\.\.\. ?done thinking\.?"
    rf"|> ?(?:\[![\w-]{{1,30}}+\] ?)?{SUMMARY}{_QUOTATION}"
    rf"|(?=[^\n]{{0,40}}(?:\.\.\.|…|\d ?[sm])){SUMMARY}\n?{_QUOTATION}"
    rf"|(?P<fence>`{{3,9}}+)(?:(?:plain)?text)?\n{SUMMARY}(?:(?<=: )|(?=\n))(?s:.*?)\n(?P=fence)(?=\n))"
    r"\s*+(?=\S)"
)
# Most replies fail these at once, and then the long patterns are never compiled.
_MAY_BE_AT_THE_TOP = r"\s*+(?:[>`]|(?i:thinking)|[^\n]*+\n++>)"
_MAY_OPEN = r"\n[ \t]*+(?=[<\[◁]|> ?\[!|(?:```|~~~)[`~ ]{0,7}+\w)"
# Some models' templates write the opening tag themselves, so that only the closing one is saved.
_LONE_CLOSING = r"(?i)(?:(?<=[.?!])|(?<=[^:\s])\s++(?<=\n))</think(?:ing)?>\s*+(?=[^\s.,])"
# Each costs a search to the end of the text.
_MOST_UNCLOSED = 5


def without_reasoning(reply: str) -> str:
    """Only a block that starts its line and is closed, outside code. A reply may be about these tags."""
    if re.match(_MAY_BE_AT_THE_TOP, reply) and (top := re.match(_AT_THE_TOP, reply)):
        reply = reply[top.end() :]
    elif "</" in reply and (lone := re.search(_LONE_CLOSING, reply)):
        above = reply[: lone.start()]
        if not above.count("```") % 2 and not re.search(r"(?i)</?think", above):
            reply = reply[lone.end() :]
    return _without_blocks(_IN_TEXT, reply)


def without_reasoning_elements(html: str) -> str:
    """For a whole page, where nothing shows at which point a reply begins."""
    return _without_blocks(_IN_MARKUP, html)


def _without_blocks(opening: str, text: str) -> str:
    # Looking for a newline is many times faster than looking for a line's start.
    text = f"\n{text}"
    if not re.search(_MAY_OPEN, text):
        return text[1:]
    opens = re.compile(f"{_MAY_OPEN}(?i:{opening})")
    kept: list[str] = []
    at = counted = fences = unclosed = 0
    kept_from = 1
    while unclosed < _MOST_UNCLOSED and (block := opens.search(text, at)):
        at = block.end()
        fences += text.count("```", counted, block.start())
        counted = block.start()
        if fences % 2:
            continue
        if kind := block.lastgroup:
            closing = re.compile("(?i)" + _CLOSINGS[kind].format(re.escape(block[kind]))).search(text, at)
            if not closing:
                unclosed += 1
                continue
            at = closing.end()
        kept.append(text[kept_from : block.start() + 1])
        counted = kept_from = at
        while text[kept_from : kept_from + 1].isspace():
            kept_from += 1
    return "".join(kept) + text[kept_from:]
