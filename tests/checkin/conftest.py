from tests.claude.conftest import api, stand_in

__all__ = ["api", "stand_in"]
