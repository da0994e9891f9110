"""How a subcommand is declared, and the options that several have."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, does: str, more: str = ""
) -> argparse.ArgumentParser:
    """`tracepin rules new` is run by the module `subcommands.rules_new`."""
    command = commands.add_parser(name, help=does, description=f"{_sentence(does)} {more}")
    command.set_defaults(parser=command, words=command.prog.split()[1:])
    return command


def add_group(commands: Commands, name: str, does: str) -> Commands:
    group = commands.add_parser(name, help=does, description=_sentence(does))
    return commands_of(group, "ACTION")


def commands_of(parser: argparse.ArgumentParser, metavar: str) -> Commands:
    # `add_command` reads the words back from `prog`, so it must not come from the help's formatter.
    return parser.add_subparsers(required=True, metavar=metavar, prog=parser.prog)


def add_env_file(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--env-file",
        type=Path,
        metavar="FILE",
        help="read the settings that the environment lacks from a file, as `setup` writes it",
    )


def add_no_browser(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def host(text: str) -> str:
    try:
        # A socket does this first, and its failure is no OSError.
        text.encode("idna")
    except UnicodeError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a host's name or address") from None
    return text


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
