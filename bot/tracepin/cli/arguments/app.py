"""The commands that set the bot up on GitHub, and run it."""

from __future__ import annotations

from pathlib import Path

from tracepin.cli.arguments.shared import (
    Commands,
    add_command,
    add_env_file,
    add_no_browser,
    host,
    port,
)

_LOOPBACK = "127.0.0.1"
_CREDENTIALS = (
    "Needs TRACEPIN_APP_ID, TRACEPIN_WEBHOOK_SECRET, and TRACEPIN_PRIVATE_KEY or"
    " TRACEPIN_PRIVATE_KEY_FILE."
)
_RUNNER = "Needs GITHUB_EVENT_NAME, GITHUB_EVENT_PATH, GITHUB_REPOSITORY and GITHUB_TOKEN."


def add_app_commands(commands: Commands) -> None:
    setup = add_command(commands, "setup", "register a GitHub App, in your browser")
    setup.add_argument(
        "--webhook-url", metavar="URL", help="where GitHub can reach `serve`; default: ask"
    )
    setup.add_argument("--org", metavar="NAME", help="the App's owner; default: your own account")
    setup.add_argument(
        "--output",
        type=Path,
        default=Path("tracepin.env"),
        metavar="FILE",
        help="a new file for the credentials; default: %(default)s",
    )
    setup.add_argument("--port", type=port, default=0, help="of its page; default: a free one")
    add_no_browser(setup)

    check = add_command(commands, "check", "check the App, and say what to mend", _CREDENTIALS)
    check.add_argument(
        "repositories", nargs="*", metavar="OWNER/REPO", help="default: wherever it is installed"
    )
    check.add_argument("--create-labels", action="store_true", help="create the missing labels")
    add_env_file(check)

    serve = add_command(commands, "serve", "receive webhooks and answer issues", _CREDENTIALS)
    serve.add_argument("--host", type=host, default=_LOOPBACK, help="default: %(default)s")
    serve.add_argument("--port", type=port, default=8080, help="default: %(default)s")
    add_env_file(serve)

    backfill = add_command(commands, "backfill", "index a repository's old issues")
    backfill.add_argument("repository", metavar="OWNER/REPO")
    backfill.add_argument(
        "--restart", action="store_true", help="read every issue again, instead of resuming"
    )
    add_env_file(backfill)

    dashboard = add_command(commands, "dashboard", "serve the maintainer's dashboard")
    dashboard.add_argument(
        "--host",
        type=host,
        default=_LOOPBACK,
        help="default: %(default)s; any but loopback needs $TRACEPIN_DASHBOARD_TOKEN",
    )
    dashboard.add_argument("--port", type=port, default=8081, help="default: %(default)s")
    add_env_file(dashboard)

    add_command(commands, "action", "handle one event in GitHub Actions", _RUNNER)
