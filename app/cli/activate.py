"""beltwatch activate"""

from argparse import Namespace

from app.teaching.activation import activate


def main(options: Namespace) -> int:
    activate(options.site, options.model, options.bundle, options.even_if_worse)
    return 0
