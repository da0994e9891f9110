"""`tracepin demo --dashboard`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from tracepin.adapters.bundled import bundled_library
from tracepin.adapters.dashboard.site import Site
from tracepin.adapters.standin.sample_history import sample_history
from tracepin.cli.serving import open_browser, stop_event
from tracepin.cli.subcommands.dashboard import serving_dashboard


async def show_dashboard(folder: Path, arguments: argparse.Namespace) -> None:
    """The bot keeps running, so that the failed job can be retried."""
    print("The bot is answering sample issues on a stand-in for GitHub…", file=sys.stderr)
    async with sample_history(folder) as (_, engine):
        stop = stop_event()
        with serving_dashboard(Site(engine, bundled_library()), "127.0.0.1", arguments.port) as url:
            if arguments.browser:
                open_browser(url)
            await stop.wait()
