"""The commands that show what the bot would say, and write nothing to GitHub."""

from __future__ import annotations

from pathlib import Path

from tracepin.cli.arguments.shared import Commands, add_command, add_env_file, add_no_browser, port


def add_trial_commands(commands: Commands) -> None:
    demo = add_command(commands, "demo", "run the bot against a local stand-in for GitHub")
    demo.add_argument(
        "--dashboard", action="store_true", help="answer sample issues, and open the dashboard"
    )
    demo.add_argument("--port", type=port, default=0, help="the dashboard's; default: a free one")
    add_no_browser(demo)

    diagnose = add_command(commands, "diagnose", "diagnose reports, writing nothing to GitHub")
    diagnose.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a file whose first line is the title, - for standard input, or an issue's URL",
    )
    diagnose.add_argument("--json", action="store_true", help="print one JSON line per source")
    diagnose.add_argument(
        "--explain",
        action="store_true",
        help="show what was read, and why each nearby rule did or did not match",
    )
    diagnose.add_argument(
        "--rules", type=Path, metavar="DIR", help="add your own rules to the built-in ones"
    )

    replay = add_command(commands, "replay", "show what the bot would have done on a history")
    replay.add_argument(
        "source", metavar="SOURCE", help="OWNER/REPO, or a .jsonl or .jsonl.gz file of issues"
    )
    replay.add_argument("--json", action="store_true", help="print one JSON line per issue")
    replay.add_argument("--html", type=Path, metavar="FILE", help="write a report there too")
    replay.add_argument(
        "--model", help="a Hugging Face name or a folder; default: $TRACEPIN_EMBEDDING_MODEL"
    )
    replay.add_argument("--project", metavar="NAME", help="the package that the issues are about")
    add_env_file(replay)
