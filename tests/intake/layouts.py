"""One model-written chat, pasted in many layouts."""

import textwrap

CHAT = [
    "My bike makes a clicking noise when I pedal. What could it be?",
    "That usually comes from a loose pedal or a dry chain.\n\nTighten both pedals first, then oil each link.",
    "I did that and it still clicks on hills.",
    "Then the bottom bracket may be worn.\n\nA shop can check it in a few minutes.",
    "How much would that cost me?",
    "Expect to pay about forty pounds.\n\nAsk them to look at the crank bolts too.",
]
TURNS = [f"{'ua'[n % 2]} {text}" for n, text in enumerate(CHAT)]


def written(prompt, reply, between="\n", chat=CHAT):
    return between.join((prompt, reply)[n % 2].format(text) for n, text in enumerate(chat))


def quoted(mark):
    return [textwrap.indent(text, mark, lambda _: True) for text in CHAT]


PAGE, TYPED, GEMINI = (
    ("You said:\n{}", "ChatGPT said:\n{}"),
    ("Me: {}", "Grok: {}"),
    ("You said\n{}", "Gemini said\n{}"),
)


WHATSAPP_NOTE = "14/02/2026, 22:00 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
SURE = {
    "whatsapp, american": written(
        "2/14/26, 10:05\u202fPM - Tom Reed: {}", "2/14/26, 10:06\u202fPM - Meta AI: {}"
    ),
    "whatsapp, iphone": written(
        "[14.02.26, 22:05:01] ~\u202fTom: {}", "\u200e[14.02.26, 22:06:01] ChatGPT: {}"
    ),
    "whatsapp, spanish": written(
        "14/2/26, 10:05 p.\xa0m. - +34 600 00 00 00: {}", "14/2/26, 10:06 p.\xa0m. - Meta AI: {}"
    ),
    "whatsapp, with notes": WHATSAPP_NOTE
    + written(
        "14/02/2026, 22:05 - 🐻: <Media omitted>\n14/02/2026, 22:05 - 🐻: {}",
        "14/02/2026, 22:06 - Meta AI: {}\n14/02/2026, 22:07 - You pinned a message",
    ),
    "whatsapp, copied": written("[2/14, 10:05 PM] +1 555 0100: {}", "[2/14, 10:06 PM] Meta AI: {}"),
    "telegram, copied": written("> Tom:\n{}", "> Grok:\n{}", "\n\n"),
    "discord, dash apart": written(
        "tom\n — \nToday at 10:05 PM\n{}", "Wren\nAPP\n — \nToday at 10:06 PM\n{}"
    ),
    "styled thoughts": written(
        "Me: {}", "AI: <details><summary>🧠 <b>Reasoning (4s)</b></summary>Hm.</details>{}"
    ),
    "discord": written("tom_r — 14/02/2026 22:05\n{}", "Wren\nAPP\n — 14/02/2026 22:06\n{}"),
    "discord, old badge": written(
        "tom.r — Yesterday at 10:05 PM\n{}", "Wren BOT — Yesterday at 10:06 PM\n{}"
    ),
    "discord, exporter": written("[2/14/2026 10:05 PM] tom_r\n{}", "[2/14/2026 10:06 PM] Grok\n{}", "\n\n"),
    "slack": written("Tom Reed\n  10:05 PM\n{}", "Claude\nAPP  10:06 PM\n{}"),
    "telegram": written("Tom, [2/14/2026 10:05 PM]\n{}", "ChatGPT, [2/14/2026 10:06 PM]\n{}", "\n\n"),
    "callouts": written("> [!question]+ User\n{}", "> [!note] Claude\n{}", "\n\n", quoted("> ")),
    "dated headings": written(
        "### User, on 2026-02-14 22:05;\n{}", "#### Claude, on 2026-02-14 22:06;\n{}", "\n\n", quoted(">> ")
    ),
    "header": "Participant: 7\nUser: Tom Reed\nCharacter: Wren\n\n" + written("Tom: {}", "Wren: {}"),
    "header, same labels": "User: Tom Reed\nModel: GPT-5\nDate: 14 May\n\n"
    + written("User: {}", "Assistant: {}"),
    "handles": written("@tom_r: {}", "@grok: {}"),
    "korean": written("나의 말:\n{}", "ChatGPT의 말:\n{}"),
    "simplified chinese": written("您说：\n{}", "ChatGPT 说：\n{}"),
    "japanese": written("あなた:\n{}", "ChatGPT:\n{}"),
    "an unlisted language": written("Twoja wiadomość:\n{}", "ChatGPT powiedział:\n{}"),
    "claude, french": "\n".join(
        f"{('Vous avez dit :', 'Claude a répondu :')[n % 2]} {text.splitlines()[0]}\n\n{text}"
        for n, text in enumerate(CHAT)
    ),
    "claude, unlisted": "\n".join(
        f"{('Anda berkata:', 'Claude menjawab:')[n % 2]} {text.splitlines()[0]}\n{text}"
        for n, text in enumerate(CHAT)
    ),
    "name below its label": written("You said:\nYou\n{}", "Sage said:\nSage\n{}"),
    "think": written("User: {}", "AI: <think>\nThey seem unsure.\n</think>\n{}"),
    "folded thoughts": written(
        "## User\n{}",
        "## Assistant\n<details><summary>Thought for 3 seconds</summary>\nHm.\n</details>\n\n{}",
    ),
    "prompts in summaries": written("<details open>\n<summary><b>{}</b></summary>\n", "{}\n\n</details>\n"),
    "terminal": "╭────╮\n│ Welcome │\n╰────╯\n\n"
    + written(
        "❯ {}",
        "● Bash(ls)\n  ⎿  a.txt\n     b.txt\n\n● {}",
        "\n\n",
        [t.replace("\n\n", "\n\n  ") for t in CHAT],
    ),
    "html fragment": "<article class='t'>"
    + written("<h5>You said:</h5><p>{}</p>", "<h6>ChatGPT said:</h6><pre>{}</pre>"),
}
GUESSED = {
    "phone number": written("[22:05, 14/02/2026] Tom: {}", "[22:06, 14/02/2026] +44 20 7946 0000: {}"),
    "emoji": written("14/02/2026 22.05 - Tom: {}", "14/02/2026 22.06 - 💜 Wren 💜: {}"),
    "stamp below each prompt": written("{}\n3 Nov\n", "{}\n"),
    "stamps and trailing spaces": written("{}\n3\xa0Nov  \n", "{}\n"),
    "clock below each prompt": written("{}\n10:05 PM", "{}", "\n\n"),
    "only the person named": written("Tom Reed\n{}\n", "{}"),
    "only the person labelled": written("Me: {}", "{}", "\n\n"),
    "only the chatbot named": written("{}", "Wren\n{}", "\n\n"),
    "only the chatbot labelled": written("{}", "ChatGPT said:\n{}", "\n\n"),
    "model below each reply": written("{}", "ChatGPT\n{}\no3-mini"),
    "sign before each prompt": written(">>> {}", "{}\n"),
    "clock below every message": written("{}\n22:05", "{}\n22:06"),
    "no labels": written("{}", "{}", "\n\n"),
    "no labels, reply right below": "https://chat.example.com/\n\n" + written("{}", "{}\n"),
    "roles in the markup": "<div class='user-menu'>Tom</div>"
    + written(
        '<div data-message-author-role="user">{}</div>',
        '<div data-message-author-role="assistant"><pre>{}</pre></div>',
    ),
    "sides in the markup": "<main class='items-start'>"
    + written(
        "<div class='flex justify-end'><p class='text-left'>{}</p></div>",
        "<div class='flex justify-start'><pre>{}</pre></div>",
    )
    + "</main>",
    "only prompts in bubbles": "<main>"
    + written("<div class='userBubble'>{}</div>", "<pre>{}</pre>")
    + "</main>",
    "a page with no hints": "<html><body>" + written("<p>{}</p>", "<pre>{}</pre>"),
}
