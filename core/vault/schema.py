"""Brings a database to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from core.vault.errors import Damaged, TooNew

MIGRATIONS = Path(__file__).with_name("migrations")


def is_behind(engine: Engine) -> bool:
    scripts = ScriptDirectory(MIGRATIONS)
    with engine.connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None:
        raise Damaged
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise TooNew
    return revision != scripts.get_current_head()


def migrate(engine: Engine) -> None:
    """All the steps run in one transaction, so a crash leaves the old schema whole."""
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
