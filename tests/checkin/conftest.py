from tests.claude.conftest import api, site_folder, stand_in, worker

__all__ = ["api", "site_folder", "stand_in", "worker"]
