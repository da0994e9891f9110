"""`tracepin rules show`."""

from __future__ import annotations

import argparse

from tracepin.cli.rule_sources import file_of
from tracepin.cli.sources import read_text


def run(arguments: argparse.Namespace) -> int:
    """The file as it is, so that it can be saved and changed."""
    print(read_text(str(file_of(arguments.rule, arguments.rules))), end="")
    return 0
