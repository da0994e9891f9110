"""`tracepin rules`."""

from __future__ import annotations

from pathlib import Path

from tracepin.cli.arguments.shared import Commands, add_command, add_group

OWN_RULES = Path(".github/tracepin/rules")


def add_rules_commands(commands: Commands) -> None:
    actions = add_group(commands, "rules", "list, show, test and draft rules")

    listing = add_command(actions, "list", "list rules by family")
    listing.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="default: the built-in rules"
    )
    listing.add_argument("--rules", type=Path, metavar="DIR", help="the same as DIR")
    form = listing.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON line per rule")
    form.add_argument("--markdown", action="store_true", help="print a page of documentation")

    show = add_command(actions, "show", "print a rule's file")
    show.add_argument("rule", metavar="RULE", help="an id, such as torch/undefined-symbol")
    show.add_argument("--rules", type=Path, metavar="DIR", help="look among your own rules too")

    test = add_command(actions, "test", "run rules' examples and near misses")
    test.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a folder, a rule's file or a rule's id; default: --rules, or the built-in rules",
    )
    test.add_argument("--rules", type=Path, metavar="DIR", help="the folder of your own rules")

    new = add_command(actions, "new", "draft a rule from a report")
    new.add_argument(
        "rule", nargs="?", metavar="ID", help="write DIR/ID.yml; without it, print the draft"
    )
    new.add_argument(
        "source", metavar="SOURCE", help="a file, - for standard input, or an issue's URL"
    )
    new.add_argument(
        "--rules", type=Path, default=OWN_RULES, metavar="DIR", help="default: %(default)s"
    )
    new.add_argument(
        "--error", metavar="WORDS", help="draft for the line that has these, not the main error"
    )

    add_command(actions, "schema", "print the JSON Schema of a rule's file")
