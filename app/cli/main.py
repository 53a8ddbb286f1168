"""The `beltwatch` command. Each sub-command imports what it needs only when it runs."""

import importlib
import logging
import os
import sys

from app.cli.arguments import command_parser
from inference.errors import InputError


def main(arguments: list[str] | None = None) -> int:
    # The networks and the cameras already fill the cores; further threads would only fight them.
    for name in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    console = logging.StreamHandler()
    console.setLevel(logging.WARNING)
    logging.basicConfig(format="beltwatch: %(message)s", handlers=[console])
    try:
        options = command_parser().parse_args(arguments)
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
