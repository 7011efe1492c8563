import os

import pytest

from tests.support.hub import Hub


@pytest.fixture
def hub(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    hub = Hub()
    with hub.serving() as address:
        monkeypatch.setenv("HF_ENDPOINT", address)
        yield hub
