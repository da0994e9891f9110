"""Asks GitHub whether the App is really gone from repositories, before their data is erased."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from tracepin.adapters.github.app import GitHubApp
from tracepin.app.ports import GoneError, IssueRef

Homes = dict[int, dict[int, str]]
"""The names of each installation's repositories, all by their ids."""


async def find_homes(github: GitHubApp, installation_id: int, stored: Iterable[IssueRef]) -> Homes:
    """That installation, if it exists, and any other that one of its repositories has gone to."""
    homes: Homes = {}

    async def look_in(candidate: int) -> None:
        # A token that was made before the change may not reach what it brought.
        github.drop_token(candidate)
        with suppress(GoneError):
            listed = await github.repositories(candidate)
            homes[candidate] = {found["id"]: found["full_name"] for found in listed}

    await look_in(installation_id)
    for ref in stored:
        if any(ref.repository_id in names for names in homes.values()):
            continue
        # Another repository may have the name by now, so only a listing has the last word.
        with suppress(GoneError):
            if (candidate := await github.installation_of(ref)) not in homes:
                await look_in(candidate)
    return homes
