import re
import shutil
from pathlib import Path

import pytest

from secondlook.checkin import BUILT_IN, CheckIn, load_pack
from secondlook.checkin.packs import codes_of
from secondlook.checkin.prompt import generated_files
from secondlook.codebook.checks import check_rules
from secondlook.models import InputError
from secondlook.readers.messages import split_message
from secondlook.readers.rules import Matcher
from tests.checkin.mirror_checks import fixed_text
from tests.support import ROOT

LANTERN = Path(__file__).with_name("lantern")
CODES = [(name, code) for name in BUILT_IN for code in load_pack(name).codes]


def found(pack, note):
    return [each.code for each in CheckIn(load_pack(pack), note).reflection.hypotheses]


@pytest.mark.parametrize(("pack", "code"), CODES, ids=[code.id for _, code in CODES])
def test_each_rule_matches_its_examples_and_no_near_miss_is_a_hypothesis(pack, code):
    check_rules(code)
    for rule in code.rules:
        assert rule.matches
        for example in rule.matches:
            hits = Matcher(codes_of(load_pack(pack))).hits(split_message(0, "user", example))
            assert rule in [hit.entry.rule for hit in hits], example
    for example in code.near_misses:
        assert found(pack, example) == [], example


def test_the_multipliers():
    assert {code.id: code.multiplier for code in load_pack("meditation").codes} == {
        "session-structure": 1.0,
        "over-efforting": 0.95,
        "self-criticism": 0.9,
        "doubt-spirals": 0.85,
        "grasping-pleasure": 0.8,
        "expectation-mismatch": 0.8,
        "insufficient-surrender": 0.7,
        "forcing-transitions": 0.65,
        "fear-of-depth": 0.55,
        "premature-exit": 0.5,
    }
    assert all(code.multiplier for code in load_pack("chatbot").codes)


@pytest.mark.parametrize("name", BUILT_IN)
def test_fixed_text_has_no_praise_order_or_diagnosis(name):
    pack = load_pack(name)
    unfit = r"well done|great|good job|proud|brave|you (should|must)|delusion|addict|disorder|symptom|medic"
    assert [text for text in fixed_text(pack) if re.search(unfit, text, re.IGNORECASE)] == []
    assert "not an all-clear" in pack.text.encourage
    assert all(code.framing.startswith("It may be") for code in pack.codes)


def test_a_folder_is_a_pack_by_data_alone():
    reflection = CheckIn(load_pack(str(LANTERN)), "The room was too dark.").reflection
    assert reflection.strategy == "advise"
    assert "move the lamp closer" in reflection.reply


def test_a_faulty_pack_is_refused_by_file_and_field(tmp_path):
    file = shutil.copytree(LANTERN, tmp_path / "pack") / "dim-light.toml"
    file.write_text(re.sub(r"(?m)^experiment.*", "", file.read_text()))
    with pytest.raises(InputError, match=r"dim-light\.toml, field experiment"):
        load_pack(str(file.parent))


def test_generated_files_are_current():
    for path, text in generated_files().items():
        assert (ROOT / path).read_text(encoding="utf-8") == text, "run scripts/generate"
