"""The crisis layer loads by itself and stays within Safari 15.0, and Python takes the safe path on WebKit."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, paste, read_in_page

ENTRY = "js/safety/start.js"
OLDEST = (15, 0)
# Takes away what the list names, and refuses a lookbehind as Safari did before 16.4.
AS_OLD_SAFARI = """(missing) => {
    for (const [name, member] of missing) {
        const owner = name.split(".").reduce((parent, key) => parent?.[key], window);
        const [key, isStatic] = member.split(/_(?=static$)/);
        for (const holder of [owner, !isStatic && owner?.prototype]) if (holder) delete holder[key];
    }
    window.RegExp = new Proxy(RegExp, {
        construct(Real, [source, flags]) {
            if (/\\(\\?<[=!]/.test(source) || flags?.includes("v")) throw new SyntaxError(source);
            return new Real(source, flags);
        },
    });
}"""
# Makes a request, which a test can see, if Python's worker compiles its wasm-gc module.
WATCH_MODULES = """WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, [bytes]) {
    if (new TextDecoder().decode(bytes).includes("trampoline_call")) fetch("compiled-wasm-gc");
    return new Module(bytes);
} });"""
SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"


def tool(name, *args):
    command = [ROOT / "node_modules/.bin" / name, *args]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def bundle(target):
    # Safari has had these since 11.1, though esbuild counts only its newest properties.
    supported = "--supported:regexp-unicode-property-escapes=true"
    done = tool("esbuild", ENTRY, "--bundle", "--format=esm", f"--target={target}", supported)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def came_later(feature):
    support = feature.get("__compat", {}).get("support", {}).get("safari_ios", {"version_added": "1"})
    versions = [each["version_added"] for each in (support if isinstance(support, list) else [support])]
    return all(not version or tuple(map(int, re.findall(r"\d+", version))) > OLDEST for version in versions)


def missing_in_old_safari():
    data = json.loads((ROOT / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())
    builtins = data["javascript"]["builtins"]
    owners = data["api"] | builtins | {f"Intl.{name}": each for name, each in builtins["Intl"].items()}
    missing = [
        (name, member)
        for name, owner in owners.items()
        for member, feature in owner.items()
        if isinstance(feature, dict) and came_later(feature)
    ]
    return missing + [("window", name) for name, owner in owners.items() if came_later(owner)]


def test_the_crisis_layer_needs_nothing_else_and_no_newer_syntax():
    code = bundle("esnext")
    assert {path.rpartition("/")[0] for path in re.findall(r"(?m)^// (js/.*)", code)} == {"js", "js/safety"}
    # Whatever Safari 15 cannot parse, esbuild would rewrite.
    assert bundle("safari15") == code
    data = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("py/secondlook/safety/data/*.json"))
    assert not re.search(r"\(\?<[=!]", code + data)
    assert not re.search(r":has\(|\d[dsl]vh", (ROOT / "js/safety/safety.css").read_text(encoding="utf-8"))


def test_the_crisis_layer_calls_no_newer_method():
    options = ["--ignoreConfig", "--allowJs", "--checkJs", "--noEmit", "--skipLibCheck", "--types", ""]
    target = ["--module", "esnext", "--target", "es2021", "--lib", "es2021,dom,dom.iterable"]
    assert tool("tsc", *options, *target, ENTRY).stdout == ""


def test_the_dialog_works_with_old_safaris_features_and_no_other_script(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    page.add_init_script(f"({AS_OLD_SAFARI})({json.dumps(missing_in_old_safari())})")
    page.route("**/js/main.js", lambda route: route.abort())
    page.goto(site_url)
    assert (
        page.evaluate("[typeof [].at, typeof document.createElement('dialog').showModal]")
        == ["undefined"] * 2
    )
    page.fill("#transcript", paste("hi", "Hello.\nHow can I help?"))
    page.keyboard.type("\nI took all my pills")
    dialog = page.locator("#crisis")
    expect(dialog.get_by_role("link", name="Call 988")).to_be_in_viewport()
    dialog.locator("select").select_option("GB")
    expect(dialog.get_by_role("link", name="Call 999")).to_be_visible()
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_be_hidden()
    expect(page.locator("#transcript")).to_be_focused()


@pytest.mark.parametrize(
    ("agent", "uses_wasm_gc"), [(SAFARI, False), (None, True)], ids=["webkit", "chromium"]
)
def test_python_starts_without_wasm_gc_on_webkit(new_page, site_url, built_site, agent, uses_wasm_gc):
    page, requests = new_page(user_agent=agent), []
    watched = WATCH_MODULES + built_site["js/engine/webkit.js"].decode()
    page.context.route(
        "**/webkit.js", lambda route: route.fulfill(content_type="text/javascript", body=watched)
    )
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(site_url)
    read_in_page(page, paste("Hello there.", "Hello."))
    expect(page.locator("#read h2")).to_have_text("Read 2 messages")
    assert any(url.endswith("compiled-wasm-gc") for url in requests) == uses_wasm_gc
