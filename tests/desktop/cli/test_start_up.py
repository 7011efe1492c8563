import subprocess
import sys

import pytest
from typer.main import get_group

from desktop.cli import commands, every_command

IN_VAULT = ("--vault", "v", "--passphrase-file", "pass")
NEVER = {"PySide6", "alembic", "chardet", "docx", "openpyxl", "pypdf", "torch"}


def loaded_by(*arguments):
    code = (
        "import sys; from desktop.cli.commands import run; "
        "assert not run(sys.argv[1:]); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True)
    return {*done.stdout.decode().splitlines()[-1].split()}


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (("read", "named.txt"), {"sqlalchemy", "numpy", "rich", "reportlab"}),
        (("client", "add", "Bo", "--suggestions", "off", *IN_VAULT), {"numpy", "reportlab"}),
        (("due", *IN_VAULT), {"reportlab", "icalendar"}),
        (("export", "--client", "Ana", "--document", "brief", "--pdf", "a.pdf", *IN_VAULT), set()),
    ],
)
def test_a_command_loads_no_library_that_it_does_not_use(in_vault, arguments, needless):
    in_vault("init")
    in_vault("client", "add", "Ana", "--suggestions", "off")
    assert not loaded_by(*arguments) & (NEVER | needless)


def test_each_listed_command_is_in_the_module_that_it_is_listed_under():
    modules = {module.__name__.rpartition(".")[2]: module for module in every_command.MODULES}
    for name, listed in commands.NAMES_IN.items():
        assert {*listed.split()} == {*get_group(modules[name].app).commands}
