"""The whole command line."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from importlib import import_module

from tracepin.adapters.index_folder import BUNDLED_INDEX, open_index
from tracepin.cli.arguments.app import add_app_commands
from tracepin.cli.arguments.facts import add_facts_commands
from tracepin.cli.arguments.rules import add_rules_commands
from tracepin.cli.arguments.shared import commands_of
from tracepin.cli.arguments.trial import add_trial_commands
from tracepin.cli.arguments.upkeep import add_database_commands, add_jobs_commands


def read_arguments(argv: Sequence[str]) -> argparse.Namespace:
    arguments, left_over = _parser().parse_known_args(argv)
    if not left_over:
        return arguments
    # Only a parser with no subcommands takes an option between two positional arguments.
    command: argparse.ArgumentParser = arguments.parser
    own = list(argv)
    for word in arguments.words:
        own.remove(word)
    return command.parse_intermixed_args(own)


class _ShowVersion(argparse.Action):
    """Looks the version up only when asked: `importlib.metadata` is slow to import."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        version = import_module("importlib.metadata").version("tracepin")
        print(f"tracepin {version} (index of {open_index(BUNDLED_INDEX).date})")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tracepin", description="Turns a bug report into its cause and a pinned fix."
    )
    parser.add_argument(
        "--version", action=_ShowVersion, nargs=0, help="show the version, and the index's date"
    )
    commands = commands_of(parser, "COMMAND")
    add_trial_commands(commands)
    add_app_commands(commands)
    add_jobs_commands(commands)
    add_database_commands(commands)
    add_rules_commands(commands)
    add_facts_commands(commands)
    return parser
