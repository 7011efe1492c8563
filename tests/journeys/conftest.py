import pytest

from core.tasks.toolkit import LocalToolkit
from core.vault.location import Location
from desktop import app as application
from desktop.window import Window
from models.store import ModelStore
from tests.support.driver import Driver


@pytest.fixture(scope="session")
def prepared(qapp):
    application.prepare(qapp)


@pytest.fixture
def start(qtbot, prepared):
    """Opens the window, as many times as a test likes."""
    windows = []

    def start(location=None):
        windows.append(Window(location or Location.default()))
        windows[-1].resize(1366, 700)
        windows[-1].show()
        driver = Driver(qtbot, windows[-1])
        driver.settle()
        return driver

    yield start
    for window in windows:
        Driver(qtbot, window).quit()
        window.deleteLater()


@pytest.fixture
def scripted_models(toolkit, monkeypatch):
    for method in ("classifier", "embedder", "writer_for"):
        monkeypatch.setattr(LocalToolkit, method, staticmethod(getattr(toolkit, method)))
    monkeypatch.setattr(LocalToolkit, "warm_up", lambda *_, **__: None)
    monkeypatch.setattr(ModelStore, "can_read", lambda _: True)
    return toolkit


@pytest.fixture
def app(start, location, scripted_models):
    """An empty vault, unlocked, with scripted models."""
    driver = start()
    driver.unlock()
    return driver
