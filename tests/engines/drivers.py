"""Starts the system's own WebKit and Firefox, which Playwright cannot drive."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 180


def program(*names):
    """From PATH, or where scripts/test puts it."""
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "geckodriver", "bin"))])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def screen():
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver = program("WebKitWebDriver")
    with screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def until(self, holds, what=""):
        return WebDriverWait(self.browser, PATIENCE_SECONDS, 0.2).until(lambda _: holds(), what)

    def find(self, selector):
        return self.until(lambda: self.browser.find_element("css selector", selector), selector)

    def paste(self, text):
        """As a paste does. WebKit's driver types too slowly."""
        script = """const [box, text] = arguments;
            box.value = text;
            box.dispatchEvent(new Event("input", { bubbles: true }));"""
        self.browser.execute_script(script, self.find("#transcript"), text)

    def press(self, selector):
        element = self.find(selector)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def choose(self, path):
        self.find("#file").send_keys(str(path))
