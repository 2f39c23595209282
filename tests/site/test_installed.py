"""A wheel built from the source archive works outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tarfile

from playwright.sync_api import expect

from tests.support import ROOT, paste, read_in_page, secondlook

CHAT = paste("Are you real?", "I am conscious, and I love you.")


def build(kind, source, folder):
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind, "--directory", folder]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (made,) = folder.iterdir()
    return made


def test_analyze_and_serve_from_a_wheel(tmp_path, new_page):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    wheel = build("wheel", next((tmp_path / "source").iterdir()), tmp_path / "wheel")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "lib"]
    subprocess.run([*pip, wheel], check=True, capture_output=True)
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "lib")}}
    where = [sys.executable, "-c", "from secondlook.site import sources; print(sources())"]
    assert subprocess.check_output(where, text=True, **outside).startswith(str(tmp_path))

    report = json.loads(secondlook("analyze", "-", "--format", "json", stdin=CHAT, **outside).stdout)
    assert any("learned" in finding["readers"] for finding in report["conversations"][0]["findings"])

    serve = [sys.executable, "-m", "secondlook", "serve", "--port", "0", "--no-second-pass"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **outside) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            page = new_page()
            page.goto(url)
            read_in_page(page, CHAT)
            expect(page.locator("[data-code]").first).to_be_visible()
            for name in ("check-in.html", "review.html", "privacy.html"):
                assert page.request.get(url + name).ok
        finally:
            server.terminate()
