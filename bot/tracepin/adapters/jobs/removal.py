"""Deletes the jobs of what the App is no longer installed on. They hold names and comments."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from dbos import DBOSClient, WorkflowStatus
from sqlalchemy import Engine

from tracepin.adapters.jobs.stored_form import (
    UNFINISHED,
    WORKFLOW,
    has_queue,
    queue_client,
    read_job,
)
from tracepin.adapters.server.webhook import Delivery

_RUNNING = "PENDING"
_BATCH = 500


def remove_jobs(
    engine: Engine,
    installation_id: int,
    repository_ids: Collection[int] | None = None,
    *,
    sparing: Collection[int] = (),
) -> bool:
    """Queued, parked and finished ones; with no ids, the whole installation's. It blocks.

    Returns whether there were unfinished ones. Then one may be running, and may yet store data
    and queue others, so the call is to be repeated.
    """
    if not has_queue(engine):
        return False
    client, doomed, is_busy = queue_client(engine), [], False
    for status in _every_job(client):
        assert status.input is not None
        delivery = read_job(*status.input["args"][:2])
        is_unfinished = status.status in UNFINISHED
        # A waiting notice may be the one that adds the repository again.
        if (delivery.notice and is_unfinished) or delivery.issue.installation_id != installation_id:
            continue
        if delivery.issue.repository_id in sparing:
            continue
        if repository_ids is None or _concerns(delivery, repository_ids):
            is_busy |= is_unfinished
            if status.status != _RUNNING:
                doomed.append(status.workflow_id)
    for start in range(0, len(doomed), _BATCH):
        client.delete_workflows(doomed[start : start + _BATCH])
    return is_busy


def _concerns(delivery: Delivery, repository_ids: Collection[int]) -> bool:
    named = delivery.notice.repositories if delivery.notice else [delivery.issue.repository_id]
    return any(repository_id in repository_ids for repository_id in named)


def _every_job(client: DBOSClient) -> Iterator[WorkflowStatus]:
    # The ids come first, because paging by offset skips jobs while others are being purged.
    listed = client.list_workflows(name=WORKFLOW, load_input=False, load_output=False)
    ids = [status.workflow_id for status in listed]
    del listed
    for start in range(0, len(ids), _BATCH):
        yield from client.list_workflows(
            workflow_ids=ids[start : start + _BATCH], load_output=False
        )
