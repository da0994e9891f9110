"""`tracepin database backup`."""

from __future__ import annotations

import argparse
from pathlib import Path

from tracepin.adapters.store.copying import copy_sqlite
from tracepin.adapters.store.database import DatabaseError
from tracepin.cli.database import existing_database
from tracepin.cli.errors import UsageError


def run(arguments: argparse.Namespace) -> int:
    with existing_database() as engine:
        if engine.name != "sqlite":
            raise UsageError("this command is for SQLite; back PostgreSQL up with pg_dump")
        try:
            copy_sqlite(Path(engine.url.database or ""), arguments.file)
        except DatabaseError as error:
            raise UsageError(f"cannot back up to {arguments.file}: {error}") from None
    print(f"Wrote {arguments.file}.")
    return 0
