import pytest

from lastbone.coach.advice import advise
from lastbone.coach.search import choose


@pytest.fixture
def short_search(monkeypatch):
    """For tests that advice can be followed, whose every turn would otherwise be searched in full."""
    monkeypatch.setattr(choose, "__defaults__", (1500,))
    yield
    advise.cache_clear()
