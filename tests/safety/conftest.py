import pytest


@pytest.fixture
def without_python(new_page, site_url):
    def open_page(**options):
        page = new_page(**options)
        page.route(
            "**/js/engine/worker.js", lambda route: route.fulfill(content_type="text/javascript", body="")
        )
        page.goto(site_url)
        return page

    return open_page
