"""Stamps in other languages, and what stands beside them. The examples are model-written."""

import pytest

from tests.intake.layouts import CHAT, TURNS, written
from tests.intake.reading import read


def whatsapp(stamp):
    return written(f"{stamp}Tom: {{}}", f"{stamp}Meta AI: {{}}")


@pytest.mark.parametrize(
    ("stamp", "clock"),
    [
        ("14/02/2026 8:10 da noite - ", "20:10"),
        ("14/02/2026 12:10 da madrugada - ", "00:10"),
        ("14/02/2026 12:10 da tarde - ", "12:10"),
        ("14.02.26, 8:10 abends - ", "20:10"),
        ("14.02.26, 2:10 nachts - ", "02:10"),
        ("14.02.26, 11:10 nachts - ", "23:10"),
        ("14.02.26, 11:10 vorm. - ", "11:10"),
        ("14.02.26, 1:10 mittags - ", "13:10"),
        ("14.02.26, 3:10 nachmittags - ", "15:10"),
        ("[14/2/26, 8:10:01 de la mañana] ", "08:10"),
        ("[8:10 da noite, 14/02/2026] ", "20:10"),
        ("2026-02-14 08 h 10 - ", "08:10"),
        ("[2026-02-14, 20 h 10 min 05 s] ", "20:10"),
        ("14/02/2026 à 20h10 - ", "20:10"),
        ("14.2.2026 klo 8.10 - ", "08:10"),
        ("14.02.2026 ÖS 8:10 - ", "20:10"),
        ("14/02/2026, 8:10 in the evening - ", "20:10"),
        ("14/02/2026, 8:10 petang - ", None),
    ],
)
def test_a_stamp_before_the_name(stamp, clock):
    result = read(whatsapp(stamp))
    assert (result.turns, result.ids) == (TURNS, [])
    assert result.times[0] == (clock and f"2026-02-14 {clock}")


@pytest.mark.parametrize(
    "stamp",
    [
        "14 de feb de 2026 a las 20:10",
        "14 de fev. de 2026 às 20:10:05",
        "14 févr. 2026 à 20:10",
        "14. Feb 2026 um 20:10",
        "14 Feb 2026 kl. 20:10",
        "14/02/2026 8:10 da noite",
    ],
)
def test_a_stamp_after_the_name(stamp):
    result = read(written(f"Tom, [{stamp}]\n{{}}", f"Grok, [{stamp}]\n{{}}", "\n\n"))
    assert (result.turns, result.ids, result.times[0]) == (TURNS, [], "2026-02-14 20:10")


@pytest.mark.parametrize(
    "beside",
    [
        "\n [OWL], \n",
        " [OWL], ",
        "\nRole icon, Member",
        "\n [OWL], \nRole icon, Night owls\nOP\n",
        "\nIcône de rôle, Membre",
        "\nÍcone de cargo, Membro",
        "\nIcono de rol, Miembro",
        "\nRollenicon, Mitglied",
    ],
)
def test_discords_tags_and_icons_are_neither_name_nor_text(beside):
    result = read(written(f"moth_22{beside} — 2/14/26, 8:10 PM\n{{}}", "Kai\nAPP\n — 2/14/26, 8:10 PM\n{}"))
    assert (result.turns, result.ids, result.conversations[0].speakers.user) == (TURNS, [], "moth_22")


@pytest.mark.parametrize(
    "pasted",
    [
        "13/02/2026, 10:00 - stopped the tablets",
        "20/02/2026, 10:00 - dentist",
        "14/02/2026, 22:05 - I have not slept",
        "14/02/2026, 22:05 - no sleep\nsee what that says",
    ],
)
def test_a_stamped_line_pasted_into_a_message_stays(pasted):
    text = whatsapp("14/02/2026, 22:05 - ").replace(CHAT[2], f"{CHAT[2]}\n{pasted}")
    assert read(text).turns[2] == f"{TURNS[2]}\n{pasted}"


def test_the_apps_own_words_go():
    note = "\n14.02.26, 8:10 abends - Deine Sicherheitsnummer hat sich geändert."
    text = whatsapp("14.02.26, 8:10 abends - ").replace(CHAT[2], f"{CHAT[2]} <This message was edited>{note}")
    assert read(text + note).turns == TURNS


@pytest.mark.parametrize(
    "stamp",
    ["14. Feb.", "3. März 2025", "14 févr.", "14 ago", "14 de fev. de 2025", "gestern um 20:10", "20 h 10"],
)
def test_claudes_date_stamps(stamp):
    result = read(written(f"{{}}\n{stamp}\n", "{}\n"))
    assert (result.turns, result.ids) == (TURNS, ["speakers-guessed"])
    labelled = (
        f"You said: {text}\n{text}\n{stamp}"
        if n % 2 == 0
        else f"Claude responded: {text.splitlines()[0]}\n{text}"
        for n, text in enumerate(CHAT)
    )
    assert read("\n".join(labelled)).turns == TURNS
