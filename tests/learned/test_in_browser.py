from secondlook.device import device_readers
from secondlook.pipeline import Settings, analyze_conversation
from tests.support import chat, paste, read_in_page
from training import corpus


def test_pyodide_shows_a_finding_that_only_the_learned_reader_makes(page):
    examples = corpus.written(corpus.HERE / "tuning" / "bot-long-chats.toml")
    reports = (
        analyze_conversation(chat("Thoughts?", example.text), Settings(readers=device_readers()))
        for example in examples
    )
    found = next(each for report in reports for each in report.findings if each.readers == ["learned"])

    read_in_page(page, paste("Thoughts?", found.quote))
    assert found.reasoning in page.locator(f"[data-code={found.code}]").first.text_content()
