"""The `beltwatch` command. Each sub-command imports what it needs only when it runs."""

import argparse
import importlib
import logging
import math
import os
import sys
from pathlib import Path
from typing import NoReturn

from inference.errors import InputError

MODELS = ("edges", "damage", "digits")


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


def _parser() -> argparse.ArgumentParser:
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
        help="demo, basler:[SERIAL], usb:N, an rtsp:// or http:// address, a video, a folder or a picture",
    )
    run.add_argument("--site", type=Path, action="append", default=[], metavar="FILE", help="the site file")
    run.add_argument("--data", type=Path, metavar="DIR", help=data_help)
    run.add_argument("--headless", action="store_true", help="no window; a recording is analysed as fast as possible")
    run.add_argument("--frames", type=Path, metavar="FILE", help="write one JSON line for each frame")
    run.add_argument("--seconds", type=_amount, metavar="N", help="end after this much clock time")
    run.add_argument("--screenshot", type=Path, metavar="FILE", help="save the window just before it closes")

    locate = commands.add_parser("locate", help="open the Locate screen on a saved log, with no camera")
    locate.add_argument("--data", type=Path, metavar="DIR", help=data_help)

    faults = commands.add_parser("faults", help="list or export the log")
    faults.add_argument("--data", type=Path, metavar="DIR", help=data_help)
    faults.add_argument("--number", metavar="N", help="a belt number, or a range such as 98-3")
    faults.add_argument(
        "--format", choices=("table", "json", "csv", "xlsx", "pdf"), help="default: by the suffix of --out, else table"
    )
    faults.add_argument("--out", type=Path, metavar="FILE")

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
        command.add_argument("dataset", type=Path)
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
    return parser


def main(arguments: list[str] | None = None) -> int:
    logging.basicConfig(format="beltwatch: %(message)s", level=logging.WARNING)
    try:
        options = _parser().parse_args(arguments)
        status: int = importlib.import_module(f"app.cli.{options.command or 'resume'}").main(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants; Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        print(f"beltwatch: {cause}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
