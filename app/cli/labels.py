"""beltwatch labels"""

import logging
from argparse import Namespace
from collections import Counter

from app.site import SiteFile
from app.teaching.formats.common import marks_of
from app.teaching.label_sets import read_labels, write_labels
from app.teaching.lessons import Lessons
from inference.errors import InputError

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    if bool(options.site) != bool(options.model):
        raise InputError("--site and --model go together")
    found = read_labels(options.dataset)
    if options.site:
        Lessons(SiteFile.load(options.site), options.model).add(found.pictures)
    if options.out:
        found.problems += write_labels(found.pictures, options.out, options.format).problems
    counts = Counter(label for item in found.pictures for label, _ in marks_of(item, exact_edges=True))
    counts.update(item.whole for item in found.pictures if item.whole)
    print(f"{len(found.pictures):7}  pictures", *(f"{counts[label]:7}  {label}" for label in sorted(counts)), sep="\n")
    for problem in found.problems:
        _log.error("%s; left out", problem)
    return 2 if found.problems else 0
