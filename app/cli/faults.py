"""beltwatch faults"""

import sys
from argparse import Namespace

from app.files import write_whole
from app.reports.fault_list import WRITERS
from app.reports.work_sheet import work_sheet
from app.station.job import usual_folder
from app.storage.reader import LogReader, parse_numbers
from app.storage.records import Search
from inference.errors import InputError
from inference.progress import with_progress
lazy from widgets.pdf import as_pdf, start_without_window


def main(options: Namespace) -> int:
    suffix = options.out.suffix.lower().lstrip(".") if options.out else ""
    form = options.format or (suffix if suffix in (*WRITERS, "pdf") else "table")
    if form in ("xlsx", "pdf") and not options.out:
        raise InputError(f"--format {form} needs --out FILE")
    reader = LogReader(options.data or usual_folder(demo=False))
    faults = reader.each_fault(Search(numbers=parse_numbers(options.number) if options.number is not None else None))
    if form == "pdf":
        start_without_window()
        content = as_pdf(work_sheet(reader, list(faults)))
    else:
        content = WRITERS[form](with_progress(faults, "fault"))
    if options.out:
        write_whole(options.out, content)
    else:
        sys.stdout.buffer.write(content)
    return 0
