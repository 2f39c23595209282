import gzip
import json
import posixpath
import re
import tomllib
from importlib.metadata import version
from urllib.request import Request, urlopen

from secondlook.site.runtime import PINS, PYODIDE
from tests.browsers import serving
from tests.support import ROOT, secondlook


def test_build_writes_the_same_site_every_time(tmp_path, built_site):
    assert secondlook("build", tmp_path, "--no-second-pass").returncode == 0
    assert (tmp_path / "sw.js").read_bytes() == built_site["sw.js"]
    assert {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()} == set(built_site)


def target(page, link):
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def test_every_link_within_the_site_leads_somewhere(built_site):
    pages = {name: content.decode() for name, content in built_site.items() if name.endswith(".html")}
    links = {
        (name, link)
        for name, page in pages.items()
        for link in re.findall(r'(?:href|src)="([^":#]+)["#]', page)
    }
    assert len(links) > 50
    assert [
        link
        for link in links
        if not {target(*link), f"{target(*link)}/index.html".removeprefix("./")} & built_site.keys()
    ] == []


def test_the_browser_runs_the_versions_that_are_tested():
    assert json.loads((ROOT / "package.json").read_text())["devDependencies"]["pyodide"] == PYODIDE
    shared = PINS.keys() - {"micropip"}
    assert {name: version(name) for name in shared} == {name: PINS[name] for name in shared}
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"pydantic=={PINS['pydantic']}" in needed


def test_the_server_compresses_and_sends_the_policy():
    with serving({"index.html": b"<p>Hello"}) as server:
        response = urlopen(Request(server.url, headers={"Accept-Encoding": "gzip"}))
        assert gzip.decompress(response.read()) == b"<p>Hello"
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_a_busy_port_gets_a_clear_message():
    with serving({}) as server:
        result = secondlook("serve", "--port", server.server_port, "--no-second-pass")
    assert result.returncode == 2
    assert "Choose another with --port" in result.stderr


def test_the_plain_help_bar_links_only_directories_that_have_a_source(built_site):
    directories = json.loads(built_site["data/helplines.json"])["directories"]
    linked = re.findall(r'href="(https://[^"]+)"', built_site["index.html"].decode())
    assert linked
    assert {url.rstrip("/") for url in linked} <= {each["url"].rstrip("/") for each in directories}
