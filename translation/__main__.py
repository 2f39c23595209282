"""Rewrites the template and each language's files, and lists the translations that are left out."""

from secondlook.wording.catalogue import LANGUAGES

from .catalogues import faults, generated_files, template_of
from .extraction import messages

template = template_of(messages())
for path, content in generated_files(template, LANGUAGES).items():
    path.write_bytes(content)
for language, id, fault in faults(template, LANGUAGES):
    print(f"{language}: {fault}: {id}")
