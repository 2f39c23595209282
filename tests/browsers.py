"""Finds a Chromium and serves the site to it. The benchmark uses this too."""

import os
import shutil
import sys
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import Error, sync_playwright

from secondlook.site.server import SiteServer


def chromium_path():
    """A browser from the setting or PATH. None means the one that Playwright installed."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return os.environ.get("SECONDLOOK_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])


@contextmanager
def serving(files):
    with SiteServer(files, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


if __name__ == "__main__":
    # Tells scripts/test whether there is a browser that starts.
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            sys.exit(1)
