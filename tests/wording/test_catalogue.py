from secondlook.wording.catalogue import LANGUAGES
from translation.catalogues import faults, generated_files


def test_the_catalogue_is_current(whole_template):
    files = generated_files(whole_template, LANGUAGES)
    stale = [path for path, content in files.items() if not path.exists() or path.read_bytes() != content]
    assert stale == [], "run scripts/generate"


def test_no_translation_is_missing_stale_or_unlike_its_original(whole_template):
    assert list(faults(whole_template, LANGUAGES)) == []
