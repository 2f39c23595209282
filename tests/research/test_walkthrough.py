import re
import shlex

from tests.support import ROOT


def test_the_commands_of_the_docs_lead_to_a_kappa_table(cli):
    page = (ROOT / "docs/research.md").read_text(encoding="utf-8")
    walk = page.partition("\n## From exports to a kappa table")[2].partition("\n## ")[0]
    printed = {
        words[1]: cli(*words[1:]).out for words in map(shlex.split, re.findall(r"(?m)^secondlook .*", walk))
    }
    assert list(printed) == ["synth", "batch", "tables", "agreement", "merge", "eval", "compare"]
    assert set(re.search(r"```text\n(.*?)```", walk, re.DOTALL)[1].splitlines()) <= set(
        printed["agreement"].splitlines()
    )
    for command in ("tables", "agreement", "eval", "compare"):
        assert "synthetic" in printed[command].lower()
