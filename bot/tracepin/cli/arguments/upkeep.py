"""The commands that look after a server's database."""

from __future__ import annotations

from pathlib import Path

from tracepin.cli.arguments.shared import Commands, add_command, add_env_file, add_group


def add_jobs_commands(commands: Commands) -> None:
    actions = add_group(commands, "jobs", "list and retry jobs that kept failing")

    listing = add_command(actions, "list", "show the jobs that kept failing")
    listing.add_argument("--json", action="store_true", help="print one JSON line per job")
    add_env_file(listing)

    retry = add_command(actions, "retry", "queue parked jobs again")
    retry.add_argument("ids", nargs="*", metavar="ID", help="as `jobs list` shows it")
    retry.add_argument("--all", action="store_true", help="every parked job")
    add_env_file(retry)


def add_database_commands(commands: Commands) -> None:
    actions = add_group(commands, "database", "back up or move the database")

    backup = add_command(actions, "backup", "copy a SQLite database, even while it is in use")
    backup.add_argument("file", type=Path, metavar="FILE", help="must not exist")
    add_env_file(backup)

    load = add_command(actions, "import", "copy a SQLite file into an empty PostgreSQL database")
    load.add_argument("file", type=Path, metavar="FILE", help="its server must be stopped")
    add_env_file(load)
