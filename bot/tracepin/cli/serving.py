"""What the commands that serve HTTP share: listening, opening a browser, and stopping."""

from __future__ import annotations

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from tracepin.cli.errors import CommandError

_ANSWER_SECONDS = 5


@asynccontextmanager
async def listening(application: web.Application, host: str, port: int) -> AsyncIterator[str]:
    """Yields the address, with the port that was really taken."""
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_ANSWER_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise CommandError(f"cannot listen on {host}:{port}: {error.strerror}") from None
        yield f"http://{host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def open_browser(url: str) -> None:
    # A browser that runs in the terminal would block until it is closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def stop_event() -> asyncio.Event:
    """Set by Ctrl-C and by SIGTERM."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers; there, Ctrl-C cancels the main coroutine instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
