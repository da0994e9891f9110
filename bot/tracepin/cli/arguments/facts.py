"""`tracepin facts`."""

from __future__ import annotations

from pathlib import Path

from tracepin.cli.arguments.shared import Commands, add_command, add_group


def add_facts_commands(commands: Commands) -> None:
    actions = add_group(commands, "facts", "work with the index of published releases")

    query = add_command(actions, "query", "show which releases have a name or symbol")
    query.add_argument(
        "name",
        metavar="NAME",
        help="numpy.trapz, pandas.DataFrame.append, numpy.percentile(method), _ZN3c10…",
    )
    query.add_argument("--json", action="store_true", help="list every release, as JSON")

    build = add_command(actions, "build", "add new releases, or a package of your own, to an index")
    build.add_argument(
        "packages", nargs="*", metavar="PACKAGE", help="default: every package in that index"
    )
    build.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="default: $TRACEPIN_INDEX_DIR, or else the built-in index",
    )
    build.add_argument("--cache", type=Path, metavar="DIR", help="default: your cache folder")
    build.add_argument("--index-url", metavar="URL", help="default: PyPI's simple index")
