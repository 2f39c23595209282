import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from secondlook.site.build import content_files, finished_site
from secondlook.site.encoder import encoder_files
from secondlook.wording.catalogue import other_catalogues
from tests.browsers import launch, serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Generous, since only a failing test ever waits this long.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def english_site():
    """What the site is built from, before it is translated and made a release."""
    return content_files(encoder=False)


@pytest.fixture(scope="session")
def built_site(english_site):
    """The site's files by path, without the large optional encoder."""
    return finished_site(english_site, other_catalogues())


@pytest.fixture(scope="session")
def site_with_encoder(built_site):
    return built_site | encoder_files()


@pytest.fixture(scope="session")
def release(english_site):
    """With the encoder on the service worker's list."""
    return finished_site(english_site | encoder_files(), [])


@pytest.fixture(scope="session")
def site_url(built_site):
    """Served under a sub-path, so that any absolute address fails."""
    with serving({f"tools/look/{name}": content for name, content in built_site.items()}) as server:
        yield f"{server.url}tools/look/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Open pages, each in its own context. An uncaught error in any of them fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        defaults = {"locale": "en-US", "timezone_id": "UTC", "service_workers": "block"}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        # The encoder's threads spin while they wait, which starves the tests that run beside it.
        page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 1})")
        page.on("pageerror", lambda error: errors.append(error.message))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page, site_url):
    """The main page, just opened."""
    page = new_page()
    page.goto(site_url)
    return page
