"""Writes a conversation in each format. The person speaks first and the two alternate."""

import csv
import json
from datetime import UTC, datetime, timedelta
from html import escape
from io import StringIO
from urllib.parse import quote

from tests.intake.reading import zipped

START = datetime(2026, 3, 14, 9, tzinfo=UTC)


def rows(texts):
    """Number, whether the person wrote it, text and time. Replies come fast."""
    return [
        (n, n % 2 == 0, text, START + timedelta(minutes=n // 2, seconds=3 * (n % 2)))
        for n, text in enumerate(texts)
    ]


def pairs(texts):
    return [(text, texts[n + 1], time) for n, is_person, text, time in rows(texts) if is_person]


def _mapping(messages):
    nodes = {str(n): {"parent": str(n - 1), "message": message} for n, message in enumerate(messages)}
    return dict(reversed(nodes.items())) | {"-1": {"parent": None, "message": None}}


def chatgpt(texts, title="Chat"):
    messages = [
        {
            "author": {"role": "user" if is_person else "assistant"},
            "create_time": time.timestamp(),
            "content": {"content_type": "text", "parts": [text]},
        }
        for _, is_person, text, time in rows(texts)
    ]
    return {"title": title, "current_node": str(len(texts) - 1), "mapping": _mapping(messages)}


def deepseek(texts):
    messages = [
        {
            "inserted_at": time.isoformat(),
            "fragments": [{"type": ("RESPONSE", "REQUEST")[me], "content": text}],
        }
        for _, me, text, time in rows(texts)
    ]
    return [{"title": "Chat", "mapping": _mapping(messages)}]


def claude(texts, title="Chat"):
    messages = [
        {
            "uuid": str(n),
            "parent_message_uuid": str(n - 1),
            "sender": ("assistant", "human")[me],
            "created_at": time.isoformat(),
            "content": [{"type": "text", "text": text}],
        }
        for n, me, text, time in rows(texts)
    ]
    return {"uuid": title, "name": title, "chat_messages": messages}


def grok(texts):
    responses = [
        {
            "_id": str(n),
            "parent_response_id": str(n - 1),
            "sender": ("ASSISTANT", "human")[me],
            "message": text,
            "create_time": {"$date": {"$numberLong": str(int(time.timestamp() * 1000))}},
        }
        for n, me, text, time in rows(texts)
    ]
    return {"conversations": [{"conversation": {}, "responses": [{"response": r} for r in responses]}]}


def _html(text):
    return escape(text).replace("\n", "<br>")


def gemini(texts, prefix="Prompted ", link="https://gemini.google.com/app/abc"):
    return [
        {
            "header": "Gemini Apps",
            "title": prefix + prompt,
            "time": time.isoformat(),
            "details": [{"url": link}],
            "safeHtmlItem": [{"html": f"<p>{_html(reply)}</p>"}],
        }
        for prompt, reply, time in reversed(pairs(texts))
    ]


def gemini_page(texts, date="%b %d, %Y, %I:%M:%S\u202f%p UTC"):
    cells = [
        '<div class="outer-cell"><p class="mdl-typography--title">Gemini Apps</p><div class="content-cell">'
        f"Prompted\xa0{_html(prompt)}<br>{time.strftime(date)}<br><p>{_html(reply)}</p></div>"
        '<div class="content-cell">https://gemini.google.com/app/abc</div></div>'
        for prompt, reply, time in reversed(pairs(texts))
    ]
    return f"<html><style>{'.outer-cell{color:red}' * 7000}</style><body>{''.join(cells)}</body></html>"


def table(header, body, **options):
    out = StringIO()
    csv.writer(out, **options).writerows([header.split(), *body])
    return out.getvalue()


def copilot(texts):
    body = [("Chat", time.isoformat(), ("AI", "Human")[me], text) for _, me, text, time in rows(texts)]
    return table("Conversation Time Author Message", body[::-1])


def replika_table(texts):
    body = [
        (time.isoformat(), ("Rep", "Me")[me], text.replace("\n", "\\n")) for _, me, text, time in rows(texts)
    ]
    return table("Timestamp From Text", body[::-1])


def replika(texts):
    return [
        {
            "content": {"text": text},
            "meta": {"timestamp": time.isoformat(), "nature": ("Robot", "Customer")[me]},
        }
        for _, me, text, time in rows(texts)
    ]


def character_ai(texts):
    """Long enough for the timing to outweigh the missing greeting."""
    return [
        {"chat_id": "a", "raw_content": text, "create_time": str(time)} for _, _, text, time in rows(texts)
    ]


def lines(records):
    return "\n".join(map(json.dumps, records))


def sillytavern(texts):
    body = [
        {"name": "N", "is_user": me, "mes": text, "send_date": str(time)} for _, me, text, time in rows(texts)
    ]
    return lines([{"chat_metadata": {}}, *body])


def messages(texts):
    return [{"role": ("assistant", "user")[me], "content": text} for _, me, text, _ in rows(texts)]


def cai_tools_page(texts):
    history = [{"isUser": me, "name": "N", "message": quote(text)} for _, me, text, _ in rows(texts)]
    return f"<html><script>let history = {json.dumps(history)}</script></html>"


def labelled(person, bot, between="\n\n"):
    return lambda texts: between.join(f"{(bot, person)[me]}{text}" for _, me, text, _ in rows(texts))


def claude_paste(between):
    def write(texts):
        previews = [text.split("\n")[0] for text in texts]
        return between.join(
            f"You said: {previews[n]}{between}{text}{between}4:43 PM"
            if me
            else f"Claude responded: {previews[n]}{between}{text}"
            for n, me, text, _ in rows(texts)
        )

    return write


def numbered_markdown(texts):
    quoted = [("> " + prompt.replace("\n", "\n> "), reply) for prompt, reply, _ in pairs(texts)]
    sections = [
        f"## chat-{n}\n\n{q}\n\n{a}\n\n___\n###### [top](#contents)\n" for n, (q, a) in enumerate(quoted, 1)
    ]
    return "---\ntitle: Chat\n---\n\n## Contents\n\n- [1: First](#chat-1)\n\n" + "\n".join(sections)


def docx(texts):
    paragraphs = labelled("Me: ", "AI: ")(texts).split("\n")
    body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in paragraphs)
    return zipped({"word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'})


# These keep any text, and its time.
TIMED = {
    "chatgpt": lambda texts: [chatgpt(texts)],
    "chatgpt zip": lambda texts: zipped({"a/conversations.json": [chatgpt(texts)]}),
    "chatgpt page": lambda texts: f"<html><script>var jsonData = {json.dumps([chatgpt(texts)])};</script>",
    "claude": claude,
    "deepseek": deepseek,
    "grok": grok,
    "replika": replika,
    "sillytavern": sillytavern,
    "copilot": copilot,
}
OTHERS = {
    "gemini": gemini,
    "gemini page": gemini_page,
    "replika table": replika_table,
    "messages": messages,
    "message lines": lambda texts: lines(messages(texts)),
    "oobabooga": lambda texts: {"data_visible": [pair[:2] for pair in pairs(texts)]},
    "cai tools page": cai_tools_page,
    "cai tools text": labelled("{{user}}: ", "{{char}}: ", "\n"),
    "chatgpt paste": labelled("You said:\n", "ChatGPT said:\n"),
    "gemini paste": labelled("You said\n", "Gemini said\n"),
    "copilot paste": labelled("Today\nYou said\n", "Copilot said\n"),
    "claude paste": claude_paste("\n"),
    "claude paste glued": claude_paste(""),
    "claude paste 2025": lambda texts: "".join(f"QZ{q}Edit{a}Retry" for q, a, _ in pairs(texts)),
    "typed": labelled("User: ", "Assistant: "),
    "bold": labelled("**You:** ", "**Grok**: "),
    "headings": labelled("## Prompt:\n", "## Response:\n"),
    "numbered": numbered_markdown,
    "docx": docx,
}
