"""The commands and their options."""

import argparse
import math
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from inference.errors import InputError

MODELS = ("edges", "damage", "digits", "foreign", "steel", "strip")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _amount(text: str) -> float:
    try:
        if math.isfinite(value := float(text)) and value >= 0:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number of 0 or more")


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone()
    except ValueError, OverflowError:
        raise argparse.ArgumentTypeError(f"{text} is not a time such as 2030-05-17T06:00") from None


def command_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="beltwatch",
        description="Watches a belt conveyor through a camera. Alone, it opens the window on the last site.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    data_help = "the folder of the log (default: the user's data folder)"

    run = commands.add_parser("run", help="inspect a camera or a recording, and log its faults")
    run.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="demo[:loaded|:strip], basler:[SERIAL], usb:N, an rtsp:// or http:// address, a video, folder or picture",
    )
    run.add_argument(
        "--site", type=Path, action="append", default=[], metavar="FILE", help="a site file; repeat it for each camera"
    )
    run.add_argument("--data", type=Path, metavar="DIR", help=data_help)
    run.add_argument("--headless", action="store_true", help="no window; a recording is analysed as fast as possible")
    run.add_argument("--frames", type=Path, metavar="FILE", help="write one JSON line for each frame")

    overview = commands.add_parser("overview", help="show the belts on a site's MQTT broker, with no camera")
    overview.add_argument("--site", type=Path, required=True, metavar="FILE")
    for command in (run, overview):
        command.add_argument("--seconds", type=_amount, metavar="N", help="end after this much clock time")
        command.add_argument("--screenshot", type=Path, metavar="FILE", help="save the window just before it closes")

    locate = commands.add_parser("locate", help="open the Locate screen on a saved log, with no camera")
    locate.add_argument("--data", type=Path, metavar="DIR", help=data_help)

    faults = commands.add_parser("faults", help="list or export the log")
    faults.add_argument("--data", type=Path, metavar="DIR", help=data_help)
    faults.add_argument("--number", metavar="N", help="a belt number, or a range such as 98-3")
    faults.add_argument(
        "--format", choices=("table", "json", "csv", "xlsx", "pdf"), help="default: by the suffix of --out, else table"
    )
    faults.add_argument("--out", type=Path, metavar="FILE")

    alarms = commands.add_parser("alarms", help="list the journal of alarms and changed settings")
    alarms.add_argument("--last", type=int, default=1000, metavar="N", help="so many lines (default: 1000)")
    alarms.add_argument("--format", choices=("table", "json"), default="table")
    report = commands.add_parser("report", help="write the shift report as a PDF")
    report.add_argument("--out", type=Path, required=True, metavar="FILE")
    report.add_argument("--hours", type=_amount, default=8, metavar="N", help="its length (default: 8)")
    report.add_argument("--until", type=_time, metavar="TIME", help="its end, such as 2030-05-17T06:00 (default: now)")
    backup = commands.add_parser("backup", help="save the log, its pictures and the sites in one ZIP file")
    restore = commands.add_parser("restore", help="put a backup in the log's place, setting that aside")
    doctor = commands.add_parser("doctor", help="check this PC, and write a support bundle without passwords")
    doctor.add_argument("--out", type=Path, default=Path("beltwatch-support.zip"), metavar="FILE")
    for command in (backup, restore):
        command.add_argument("file", type=Path, metavar="FILE")
    for command in (backup, doctor):
        command.add_argument(
            "--site", type=Path, action="append", default=[], metavar="FILE", help="default: the last used"
        )
    for command in (alarms, report, backup, restore, doctor):
        command.add_argument("--data", type=Path, metavar="DIR", help=data_help)

    predict = commands.add_parser("predict", help="run one model on pictures; one JSON line for each")
    predict.add_argument("model", choices=MODELS)
    predict.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    predict.add_argument("--site", type=Path, metavar="FILE")
    predict.add_argument("--min-score", type=_amount, metavar="S")
    predict.add_argument("--draw", type=Path, metavar="DIR", help="save the pictures with the results drawn in")

    teach = commands.add_parser("teach", help="record the true edges of one picture for a site")
    teach.add_argument("model", choices=("edges",))
    teach.add_argument("picture", type=Path)
    teach.add_argument("--site", type=Path, required=True, metavar="FILE")
    for side in ("left", "right"):
        teach.add_argument(f"--{side}", required=True, metavar="X,Y,X,Y")

    train = commands.add_parser("train", help="fit a model (needs the train extra)")
    evaluate = commands.add_parser("evaluate", help="measure a model, and save a sheet of its worst mistakes")
    for command in (train, evaluate):
        command.add_argument("model", choices=(*MODELS, "opinion"))
        command.add_argument("dataset", type=Path, help="VOC, YOLO, COCO or class folders, or the whole data folder")
        command.add_argument("--site", type=Path, metavar="FILE", help="use this site's models instead of the shipped")
    train.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the bundle; a checkpoint there is resumed"
    )
    train.add_argument("--minutes", type=_amount, metavar="N")
    train.add_argument(
        "--from", type=Path, dest="start_from", metavar="BUNDLE", help="start from this bundle's weights"
    )
    train.add_argument("--seed", type=int, default=0)
    evaluate.add_argument("--bundle", type=Path, metavar="DIR", help="default: the shipped one")
    evaluate.add_argument("--sheet", type=Path, metavar="FILE", help="default: MODEL-mistakes.jpg")

    labels = commands.add_parser("labels", help="check labelled pictures, convert them, or add them to a site's")
    labels.add_argument("dataset", type=Path)
    labels.add_argument("--out", type=Path, metavar="DIR", help="export into this new folder")
    labels.add_argument("--format", choices=("coco", "voc", "yolo", "folders"), default="coco")
    labels.add_argument("--site", type=Path, metavar="FILE", help="add them to this site's pictures for --model")
    labels.add_argument("--model", choices=MODELS)
    activate = commands.add_parser("activate", help="make a bundle a site's model, also while it runs")
    rollback = commands.add_parser("rollback", help="return a site to its earlier model")
    for command in (activate, rollback):
        command.add_argument("model", choices=MODELS)
        command.add_argument("--site", type=Path, required=True, metavar="FILE")
    activate.add_argument("bundle", type=Path)
    activate.add_argument("--even-if-worse", action="store_true")
    return parser
