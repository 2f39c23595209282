"""Drives the check-in page."""

CRISIS = "I am going to kill myself tonight."
EARLY = "I got up before the bell."


def submit(page, button="#reflect"):
    page.click(button)
    page.wait_for_selector("body[data-state=done], body[data-state=error]")


def reflect(page, note):
    page.fill("#note", note)
    submit(page)
