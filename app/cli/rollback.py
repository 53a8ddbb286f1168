"""beltwatch rollback"""

from argparse import Namespace

from app.teaching.activation import roll_back


def main(options: Namespace) -> int:
    roll_back(options.site, options.model)
    return 0
