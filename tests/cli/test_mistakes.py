import subprocess
import sys
from pathlib import Path

import pytest

from command import run_command
from gateway import stand_in
from tracepin.cli.main import main
from wheelhouse import Wheelhouse


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("issue.md").write_text("Crash\nKeyError: 'drawer'\n")


def test_an_option_may_stand_between_two_arguments(capsys):
    assert main(["diagnose", "issue.md", "--json", "issue.md"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2
    assert main(["rules", "new", "new", "--rules", "rules", "issue.md"]) == 0
    assert Path("rules/new.yml").is_file()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_output_to_a_full_disk_is_one_plain_line():
    command = [sys.executable, "-m", "tracepin", "diagnose", "issue.md"]
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (run.returncode, run.stderr) == (1, "tracepin: cannot write: No space left on device\n")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("diagnose --jsn issue.md", "tracepin diagnose: error: unrecognized arguments: --jsn"),
        ("dashboard --host 127.0..1", "'127.0..1' is not a host's name or address"),
        ("serve --host 127.0..1", "'127.0..1' is not a host's name or address"),
        ("serve --port 65536", "'65536' is not a port"),
    ],
)
def test_a_bad_option_is_named(capsys, line, complaint):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("rules new drawer issue.md --rules issue.md", "issue.md is not a folder"),
        ("rules test --rules absent", "absent is not a folder"),
        ("replay {site}/example/project", "name the repository as OWNER/REPO"),
        ("backfill project", "project is not a repository's name"),
    ],
)
async def test_a_bad_argument_is_named_and_nothing_is_made(capsys, line, complaint):
    async with stand_in() as (github, _):
        settings = {
            "TRACEPIN_GITHUB_API_URL": github.api_url,
            "TRACEPIN_DATABASE_URL": "sqlite:///new.sqlite",
        }
        assert await run_command(settings, *line.format(site=github.site_url).split()) == 2
    assert complaint in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["issue.md"]  # noqa: ASYNC240


@pytest.mark.parametrize(
    "line", ["diagnose {site}/example/project/issues/1", "replay example/project"]
)
async def test_a_pasted_token_is_trimmed_or_refused(capsys, line):
    async with stand_in() as (github, _):
        token, arguments = github.new_token(), line.format(site=github.site_url).split()
        for pasted, status in ((f"{token}\n", 0), (f"“{token}”", 2)):
            settings = {"TRACEPIN_GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": pasted}
            assert await run_command(settings, *arguments) == status
    assert capsys.readouterr().err == "tracepin: GITHUB_TOKEN holds characters that no token has\n"


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        ("index", "the package index has no my-kit"),
        ("issue.md", "issue.md is not a folder"),
        ("other", "other: index.json is not an index's manifest"),
    ],
)
async def test_a_build_that_cannot_start_is_not_said_to_resume(tmp_path, capsys, output, complaint):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/index.json").write_text("[]")
    async with Wheelhouse(tmp_path / "wheels").serving() as house:
        assert await house.build("my-kit", output=output) == 2
    error = capsys.readouterr().err
    assert complaint in error
    assert "resume" not in error
