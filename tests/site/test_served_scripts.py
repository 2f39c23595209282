import json
import subprocess

from tests.support import ROOT

TOKENS = """
    import { readFileSync } from "node:fs";
    import { tokenize } from "espree";
    const options = { ecmaVersion: "latest", sourceType: "module", loc: true };
    const tokens = (source) => tokenize(source, options).map((token) => [token.value, token.loc.start.line]);
    console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(tokens)));
"""


def tokens_with_lines(sources):
    command = ["node", "--input-type=module", "-e", TOKENS]
    given = json.dumps([source.decode() for source in sources]).encode()
    return json.loads(subprocess.run(command, input=given, capture_output=True, cwd=ROOT, check=True).stdout)


def test_served_scripts_lose_comments_and_keep_every_token_on_its_line(built_site):
    names = [name for name in built_site if name.startswith("js/") and name.endswith(".js")]
    served = tokens_with_lines(built_site[name] for name in names)
    written = tokens_with_lines((ROOT / name).read_bytes() for name in names)
    assert [name for name, ours, theirs in zip(names, served, written, strict=True) if ours != theirs] == []
    assert b"@typedef" not in built_site["js/safety/sentinel.js"]
