import pytest

from translation.catalogues import template_of
from translation.extraction import messages


@pytest.fixture(scope="session")
def whole_template():
    return template_of(messages())
