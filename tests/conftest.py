import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDJUNGLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def colours(monkeypatch):
    """Screens are drawn the same whatever terminal the tests are run from."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def anyio_backend():
    return "asyncio"
