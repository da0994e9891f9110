"""`tracepin database import`."""

from __future__ import annotations

import argparse
import os

from tracepin.adapters.settings import read_database_url
from tracepin.adapters.store.copying import import_sqlite
from tracepin.adapters.store.database import DatabaseError, sqlite_file
from tracepin.cli.errors import UsageError


def run(arguments: argparse.Namespace) -> int:
    url = read_database_url(os.environ)
    try:
        if sqlite_file(url):
            raise UsageError("set TRACEPIN_DATABASE_URL to the PostgreSQL database to fill")
        counts = import_sqlite(arguments.file, url)
    except DatabaseError as error:
        raise UsageError(f"cannot import {arguments.file}: {error}") from None
    print("Copied " + ", ".join(f"{name}: {count}" for name, count in counts.items()) + ".")
    return 0
