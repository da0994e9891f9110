import os
import subprocess

import pytest

from gateway import app_key
from tracepin.adapters.env_file import EnvFileError, create_env_file, read_env_file
from tracepin.adapters.settings import read_settings
from tracepin.cli.main import load_env_file


def test_a_shell_reads_the_file_as_we_do(tmp_path):
    file, pem = tmp_path / "a.env", app_key()[1]
    values = {"APP_ID": "1", "WEBHOOK_SECRET": "${HOME} #1", "PRIVATE_KEY": pem}
    create_env_file(file, {f"TRACEPIN_{name}": value for name, value in values.items()})
    printed = subprocess.check_output(["sh", "-ac", '. "$0"; env', file], text=True, env={})
    from_shell = dict(line.split("=", 1) for line in printed.splitlines())
    for settings in map(read_settings, (from_shell, read_env_file(file))):
        assert (settings.webhook_secret, settings.private_key) == ("${HOME} #1", pem)


def test_the_environment_outranks_the_file(tmp_path, monkeypatch):
    file = tmp_path / "a.env"
    file.write_text(
        "# Ours\nexport TRACEPIN_APP_ID=1\nTRACEPIN_NODE_ID=a\nTRACEPIN_PRIVATE_KEY=x\nOTHER=y\n"
    )
    environment = {"TRACEPIN_APP_ID": "2", "TRACEPIN_PRIVATE_KEY_FILE": "a.pem"}
    monkeypatch.setattr(os, "environ", environment | {"TRACEPIN_NODE_ID": ""})
    load_env_file(file)
    assert os.environ == environment | {"TRACEPIN_NODE_ID": "a"}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"A=1\n\nhunter2\n", "line 3: expected NAME=value$"),
        (b"A='hunter2\n", "line 1: expected NAME=value$"),
        (b"TRACEPIN_APP_ID=\0\n", "line 1: expected NAME=value$"),
        (b"\xff\xfe", "not UTF-8 text$"),
    ],
)
def test_a_bad_line_is_named_and_not_shown(tmp_path, content, complaint):
    (tmp_path / "a.env").write_bytes(content)
    with pytest.raises(EnvFileError, match=complaint):
        load_env_file(tmp_path / "a.env")
