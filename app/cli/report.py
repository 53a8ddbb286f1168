"""beltwatch report"""

from argparse import Namespace
from datetime import UTC, datetime, timedelta

from app.files import write_whole
from app.reports.shift import LONGEST_REPORT_H, shift_report
from app.station.job import usual_folder
from app.storage.reader import LogReader
from widgets.pdf import as_pdf, start_without_window


def main(options: Namespace) -> int:
    start_without_window()
    until = (options.until or datetime.now(UTC)).astimezone()
    since = until - timedelta(hours=min(options.hours, LONGEST_REPORT_H + 1))
    write_whole(options.out, as_pdf(shift_report(LogReader(options.data or usual_folder(demo=False)), since, until)))
    return 0
