"""A real PostgreSQL for tests, and `database_url`, which runs a test on both databases.

The server is the tests' own, in a temporary folder and on a free port, so that they may crash it.
"""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tracepin.adapters.store.database import open_database

PASSWORD = "p@ss/of-the-database"
_WRITTEN_PASSWORD = "p%40ss%2Fof-the-database"


def _programs():
    """Skips the test when there are none, unless REQUIRE_POSTGRESQL is set, as it is in CI."""
    # Debian keeps them off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = next(filter(None, [shutil.which("initdb"), *debian]), None)
    if initdb is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRESQL") else pytest.skip
        give_up("no PostgreSQL: initdb is neither on PATH nor in /usr/lib/postgresql")
    return Path(initdb).resolve().parent


class PostgreSQL:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._names = programs, folder, count()
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        password_file = folder / "password"
        password_file.write_text(PASSWORD)
        password_file.chmod(0o644)
        self._run(
            "initdb",
            *("--pgdata=data", "--username=tracepin", "--pwfile=password", "--auth=md5"),
            *("--encoding=UTF8", "--no-locale", "--no-sync"),
        )
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self._port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )

    def start(self):
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait")

    def crash(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")

    def new_database(self):
        name = f"test_{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://tracepin:{_WRITTEN_PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


@contextmanager
def running_postgresql():
    programs = _programs()
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory(prefix="tracepin-postgresql-") as folder:
        server = PostgreSQL(programs, Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'tracepin.sqlite'}"
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url)
    yield engine
    engine.dispose()
