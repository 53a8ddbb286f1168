"""beltwatch alarms"""

import json
from argparse import Namespace

from app.reports.alarm_wording import action_text, line_text
from app.reports.wording import local_time
from app.station.job import usual_folder
from app.storage.reader import LogReader


def main(options: Namespace) -> int:
    lines = LogReader(options.data or usual_folder(demo=False)).journal(newest=options.last)[::-1]
    if options.format == "json":
        rows = [
            vars(line)
            | {"time": line.time.isoformat(), "detail": line.detail.model_dump(mode="json", exclude_none=True)}
            for line in lines
        ]
        print(json.dumps(rows, indent=1))
    else:
        for line in lines:
            print(local_time(line.time), line.belt, f"{action_text(line.action):16}", line_text(line), sep="  ")
    return 0
