"""Pyodide has no compiled cipher, and loads the PDF parser on demand."""

import secondlook
from tests.intake.reading import FIXTURES, SAMPLES

READ = """async ([bytes, password]) => {
    const { engine } = await import(new URL("js/engine/client.js", location.href));
    const files = [new File([new Uint8Array(bytes)], "chat")];
    try {
        await engine.call("reading.read", { password, rules_only: true }, { files });
    } catch (error) {
        return error.id;
    }
    return (await engine.call("reading.report")).conversations.map((each) => each.turns);
}"""


def test_the_page_reads_zips_and_documents_as_the_library_does(page, new_page):
    printer = new_page()
    printer.set_content("<p>Me: Why do bees dance?<p>AI: To give directions.")
    paths = [SAMPLES / "chatgpt-privacy-portal.zip", SAMPLES / "gemini-takeout-page.html"]
    paths += [SAMPLES / "copilot-activity.csv", *FIXTURES.iterdir()]
    password = "reader@example.com"
    for content in [printer.pdf(), *(path.read_bytes() for path in paths)]:
        report = secondlook.analyze(content, password=password, rules_only=True).model_dump(mode="json")
        assert page.evaluate(READ, [list(content), password]) == [c["turns"] for c in report["conversations"]]
    assert page.evaluate(READ, [list((FIXTURES / "aes-256.zip").read_bytes()), None]) == "password-needed"
