"""A practice case as a file."""

from core.domain.case import Case
from core.practice.cases.case_files import case_bytes
from core.vault import safe_files
from desktop.shared.export_file import Export


def case_export(chosen: Case) -> Export:
    return Export(
        case_bytes(chosen), safe_files.file_name("case", chosen.name, suffix=".toml"), "case", []
    )
