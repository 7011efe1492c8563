import os
import time
from contextlib import closing

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from core.tasks.toolkit import LocalToolkit
from core.vault.location import Location
from core.vault.vault import Vault
from models import catalog
from models.progress import quietly
from models.store import ModelStore
from tests.support.hub import Hub
from tests.support.managed import Managed
from tests.support.records import PASSPHRASE, RECOVERY_KEY, Records, copy_vault
from tests.support.scripted import ScriptedToolkit
from tests.support.write_ups import Course

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Read before any test moves the home folder. The real models are kept here between runs.
_INSTALLED = ModelStore()
_REAL_MODELS = ("encoder", "small-encoder", "checker", "speech", "starter.gguf")


def pytest_collection_modifyitems(items):
    for item in items:
        if "installed" in item.fixturenames:
            item.add_marker(pytest.mark.real_models)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the user's own vault."""
    monkeypatch.setenv("THOUGHTLINE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(platformdirs, "user_config_path", lambda _: tmp_path / "config")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The real encoders, checker, speech model and starter, unchecked, in a store of their own."""
    for entry in (catalog.STARTER, catalog.SPEECH):
        _INSTALLED.get(entry, quietly)
    store = ModelStore(tmp_path_factory.mktemp("models"))
    for name in _REAL_MODELS:
        (store.folder / name).symlink_to(_INSTALLED.folder / name)
    store.use("starter")
    return store


@pytest.fixture
def real_home(installed, home):
    """Puts the real models where the app looks for them."""
    (home / "models").mkdir(parents=True)
    for name in _REAL_MODELS:
        (home / "models" / name).symlink_to(installed.folder / name)
    ModelStore().use("starter")
    return home


@pytest.fixture(scope="session")
def real_toolkit(installed):
    with closing(LocalToolkit(installed)) as toolkit:
        yield toolkit


@pytest.fixture
def hub(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    hub = Hub()
    with hub.serving() as address:
        monkeypatch.setenv("HF_ENDPOINT", address)
        yield hub


@pytest.fixture
def toolkit():
    return ScriptedToolkit()


@pytest.fixture(scope="session")
def empty_vault(tmp_path_factory):
    location = Location(tmp_path_factory.mktemp("vault"))
    Vault.create(location, PASSPHRASE, RECOVERY_KEY).close()
    return location


@pytest.fixture
def location(empty_vault, home):
    return copy_vault(empty_vault, Location.default())


@pytest.fixture
def vault(location):
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        yield vault


@pytest.fixture
def records(vault, toolkit):
    return Records(vault, toolkit)


@pytest.fixture
def course(records):
    return Course(records, records.client())


@pytest.fixture
def managed(location, toolkit, tmp_path):
    made = Managed(location, toolkit, tmp_path)
    with closing(made.vault):
        yield made


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()
