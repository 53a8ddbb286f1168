import csv
import shutil
import subprocess

import openpyxl
import pytest

from app.reports.wording import position_text
from app.storage import edits
from tests.support import Camera, beltwatch, logged

NOTE = '=HYPERLINK("x") <b>撕裂</b>'


@pytest.fixture
def folder(recorder):
    camera = Camera(recorder, first_number=30, last_number=40)
    camera.sees(37, 12.4, across=0.31)
    camera.sees(31, 19, length_mm=6000)
    recorder.submit(edits.add_note, 1, NOTE).result()
    return recorder.reader.folder


def test_a_fault_in_words(folder, recorder):
    assert [position_text(fault) for fault in logged(recorder)] == [
        "12.4 m after no. 37 (7.6 m before no. 38), 310 mm from the left edge, ± 0.1 m",
        "From 16.0 m after no. 31 to 2.0 m after no. 32, 300 mm from the left edge, ± 0.1 m",
    ]


def test_notes_never_become_formulas(folder, tmp_path):
    for name in ("faults.csv", "faults.XLSX"):
        assert beltwatch("faults", "--data", folder, "--out", tmp_path / name).returncode == 0
    assert (tmp_path / "faults.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert next(csv.DictReader((tmp_path / "faults.csv").read_text("utf-8-sig").splitlines()))["note"] == "'" + NOTE
    with (tmp_path / "faults.XLSX").open("rb") as file:
        headings, first, _ = openpyxl.load_workbook(file).active.iter_rows()
    cells = {heading.value: cell for heading, cell in zip(headings, first, strict=True)}
    assert (cells["note"].value, cells["note"].data_type, cells["offset_m"].value) == (NOTE, "s", 12.4)
    assert cells["last_seen_utc"].is_date


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_the_work_sheet_is_in_order_of_arrival(folder, tmp_path):
    assert beltwatch("faults", "--data", folder, "--format", "pdf", "--out", tmp_path / "sheet.pdf").returncode == 0
    text = " ".join(subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], text=True).split())
    assert text.index("after no. 31") < text.index("12.4 m after no. 37")
    assert "<b>" in text
