import pytest

from secondlook.site.build import write_site
from tests.claude.stand_in import StandIn
from tests.claude.worker import running_worker


@pytest.fixture(scope="session")
def stand_in():
    with StandIn() as server:
        yield server


@pytest.fixture
def api(stand_in):
    """The stand-in, with nothing scripted. A request that the real API would reject fails the test."""
    stand_in.reset()
    yield stand_in
    assert stand_in.rejected == []


@pytest.fixture(scope="session")
def site_folder(built_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(built_site, folder)
    return folder


@pytest.fixture(scope="session")
def worker(stand_in, site_folder):
    with running_worker(stand_in, "--site", site_folder, VISITOR_DAILY_REQUESTS="10") as running:
        yield running
