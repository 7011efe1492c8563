import json
import os
import subprocess
import sys
import zipfile
from io import BytesIO

import docx
import openpyxl
import pytest

from core.text import files
from core.text.sheets import sheets_in
from core.vault.safe_files import file_name


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("She still owes €5.", "cp1252"),
        ("Name,Date\nInês Peña,2026-03-14\n", "cp1252"),
        ("Client: I saw Renée at the café – it’s fine.", "mac_roman"),
        ("Клиент: Я не сплю уже неделю.", "cp1251"),
        ("Client: I sleep badly all week.", "utf-16-le"),
        ("x$4ñw", "utf-8"),
    ],
)
def test_text_reads_as_it_was_typed(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_a_file_name_keeps_its_vowels():
    assert file_name("brief", "प्रिया/शर्मा", suffix=".pdf") == "brief-प्रिया-शर्मा.pdf"


def test_a_formatted_blank_cell_far_down_is_not_a_row(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Date", "PHQ-9"])
    workbook.active["B20000"].number_format = "0.00"
    workbook.save(tmp_path / "scores.xlsx")
    assert sheets_in(tmp_path / "scores.xlsx")[0].rows == {1: ["Date", "PHQ-9"]}


def word_with(body):
    plain, packed = BytesIO(), BytesIO()
    docx.Document().save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<w:body>", b"<w:body>" + body))
    return packed.getvalue()


def sparse_workbook():
    workbook, file = openpyxl.Workbook(), BytesIO()
    for _ in range(100):
        workbook.create_sheet()["GR999999"] = 1
    workbook.save(file)
    return file.getvalue()


HUGE_SPAN = (
    b'<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr>'
    + b"<w:p/></w:tc></w:tr></w:tbl>"
)
SMALL_FILES = {
    "a huge span": ("read_file", lambda: word_with(HUGE_SPAN), "no speech"),
    "empty paragraphs": ("read_file", lambda: word_with(b"<w:p/>" * 7_000_000), "XML tags"),
    "blank lines": ("read_file", lambda: b"\n" * 7_000_000, "lines"),
    "empty lists": ("read_file", lambda: b'{"segments": [' + b"[]," * 15_000_000, "values"),
    "sparse sheets": ("ScoreFile.read", sparse_workbook, "cells"),
    "newlines as CSV": ("ScoreFile.read", lambda: b"\n" * 45_000_000, "cells"),
    "a dotted key": ("read_case", lambda: b"a." * 40_000 + b"a = 1", "dotted"),
    "a dotted table": ("read_case", lambda: b"[" + b'"a" . ' * 40_000 + b"a]", "dotted"),
    "nested lists": ("read_case", lambda: b"a = " + b"[" * 40_000, "nested"),
}
UNDER_A_CAP = """
import json, resource, sys
from pathlib import Path
from core.chart.measures.importing.understanding import ScoreFile
from core.domain.errors import Refusal
from core.practice.cases.case_files import read_case
from core.text.transcripts.reading import read_file
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
for reader, file in json.loads(sys.argv[1]):
    try:
        eval(reader)(Path(file))
    except Refusal as refusal:
        print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_small_files_that_would_take_gigabytes_are_refused_under_a_cap_on_memory(tmp_path):
    for name, (_, make, _) in SMALL_FILES.items():
        (tmp_path / name).write_bytes(make())
    listed = [(reader, str(tmp_path / name)) for name, (reader, *_) in SMALL_FILES.items()]
    command = [sys.executable, "-c", UNDER_A_CAP, json.dumps(listed)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    refusals = subprocess.check_output(command, text=True, env=environment).splitlines()
    for (*_, cause), refusal in zip(SMALL_FILES.values(), refusals, strict=True):
        assert cause in refusal
