"""Rewrites the template and each language's files, and lists the translations that are left out."""

from argparse import ArgumentParser

from secondlook.wording.catalogue import LANGUAGES

from .catalogues import TRANSLATIONS, faults, generated_files, template_of
from .extraction import messages

parser = ArgumentParser(prog="python -m translation", description=__doc__)
parser.add_argument("language", nargs="?", help="list only this one, and start it if it is new")
chosen = parser.parse_args().language
if chosen:
    if not (LANGUAGES / chosen).is_dir():
        parser.error(f"there is no folder {LANGUAGES / chosen}")
    (LANGUAGES / chosen / TRANSLATIONS).touch()

template = template_of(messages())
for path, content in generated_files(template, LANGUAGES).items():
    path.write_bytes(content)
for language, id, fault in faults(template, LANGUAGES):
    if chosen in (None, language):
        print(f"{language}: {fault}: {id}")
