"""Runs the durable queue.

The workflow's name, arguments and steps are a stored format: jobs queued by one release are run
by the next. A step added to it must be guarded with `DBOS.patch_async`.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import sqlalchemy
from dbos import (
    DBOS,
    DBOSPortableJSONSerializer,
    SetEnqueueOptions,
    SetWorkflowID,
)
from dbos import error as dbos_error

from tracepin.adapters.jobs.group_commit import GroupCommit
from tracepin.adapters.jobs.rows import add_jobs
from tracepin.adapters.jobs.stored_form import (
    APPLICATION,
    APPLICATION_VERSION,
    QUEUE,
    WORKFLOW,
    partition,
    read_job,
)
from tracepin.adapters.server.logs import about_delivery
from tracepin.adapters.server.webhook import Delivery
from tracepin.adapters.store.database import (
    IDLE_TRANSACTION_SECONDS,
    database_errors,
    with_timeouts,
)
from tracepin.adapters.store.full_disk import wait_out_full_disks
from tracepin.adapters.store.urgent import urgent_transaction
from tracepin.app.ports import PostponedError, UnavailableError

Work = Callable[[Delivery], Awaitable[Sequence[Delivery]]]
"""Returns the jobs that follow from the one that it did."""
Enqueue = Callable[[Delivery], Awaitable[None]]

_WORKERS = 8
# For delayed jobs, and those that another process has queued.
_POLL_SECONDS = 0.25
_DRAIN_SECONDS = 10

# 2 s, doubling up to an hour: a job outlasts some nine hours of trouble.
_FIRST_WAIT_SECONDS = 2
_LONGEST_WAIT_SECONDS = 3600
_MOST_ATTEMPTS = 20
# One that hangs would hold its issue, and a worker, for ever.
_LONGEST_ATTEMPT_SECONDS = 600
_SHORTEST_POSTPONEMENT_SECONDS = 0.1

log = logging.getLogger(__name__)


class GaveUpError(Exception):
    """Parks the job."""


@asynccontextmanager
async def running_jobs(
    database_url: str, engine: sqlalchemy.Engine, node_id: str, work: Work
) -> AsyncIterator[Enqueue]:
    """Runs `work` for stored deliveries, one at a time per issue. Yields the way to store one."""
    wait_out_full_disks()
    url = with_timeouts(sqlalchemy.make_url(database_url))
    DBOS(
        config={
            "name": APPLICATION,
            "system_database_url": url.render_as_string(hide_password=False),
            "sys_db_idle_transaction_timeout_sec": IDLE_TRANSACTION_SECONDS,
            "application_version": APPLICATION_VERSION,
            "executor_id": node_id,
            "enable_otlp": False,
            "log_level": "WARNING",
            # The default is pickle, which ties stored jobs to our class names.
            "serializer": DBOSPortableJSONSerializer(),
        }
    )

    def store(deliveries: Sequence[Delivery]) -> None:
        with urgent_transaction(engine) as connection:
            add_jobs(connection, deliveries)
        DBOS.wake_queue(QUEUE)

    enqueue = GroupCommit(store).add
    _register_workflow(work, enqueue)
    try:
        with database_errors():
            DBOS.launch()
        await DBOS.register_queue_async(
            QUEUE,
            partition_concurrency=1,
            worker_concurrency=_WORKERS,
            polling_interval_sec=_POLL_SECONDS,
        )
        yield enqueue
    finally:
        await asyncio.to_thread(
            DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=_DRAIN_SECONDS
        )
        # A job that is still running stays stored, and DBOS would log a traceback for it.
        logging.getLogger("dbos").setLevel(logging.CRITICAL)


def _least_wait(delivery: Delivery, attempt: int, error: Exception) -> float:
    """Logs a failed attempt, and raises GaveUpError if it was the last."""
    if isinstance(error, UnavailableError):
        reason, wait, unexpected = str(error), error.wait_seconds, None
    else:
        # Its message may quote the issue, and the reason is stored and shown.
        reason, wait, unexpected = f"unexpected error ({type(error).__name__})", 0, error
    if attempt + 1 < _MOST_ATTEMPTS:
        level = logging.ERROR if unexpected else logging.WARNING
        log.log(level, "%s: %s; will try again", delivery.issue, reason, exc_info=unexpected)
        return max(wait, 0)
    log.error("%s: %s; parked the job", delivery.issue, reason, exc_info=unexpected)
    raise GaveUpError(reason) from None


def _start_next(_: object) -> None:
    """Or a worker that has become free would idle until the queue's next poll."""
    # A job can end after DBOS has stopped.
    with suppress(dbos_error.DBOSException):
        DBOS.wake_queue(QUEUE)


def _register_workflow(work: Work, enqueue: Enqueue) -> None:
    @DBOS.step(name="reconcile")
    async def attempt_work(delivery_id: str, job: dict[str, Any], attempt: int) -> float | None:
        """None when done, or else the least seconds to wait: negated, if nothing has failed."""
        delivery = read_job(delivery_id, job)
        with about_delivery(delivery_id):
            try:
                async with asyncio.timeout(_LONGEST_ATTEMPT_SECONDS):
                    await asyncio.gather(*map(enqueue, await work(delivery)))
            except PostponedError as error:
                log.info("%s: %s; waiting %.0f s", delivery.issue, error, error.wait_seconds)
                return -max(error.wait_seconds, _SHORTEST_POSTPONEMENT_SECONDS)
            except Exception as error:
                return _least_wait(delivery, attempt, error)
        return None

    @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=10)
    async def triage(delivery_id: str, job: dict[str, Any], attempt: int) -> None:
        if task := asyncio.current_task():
            task.add_done_callback(_start_next)
        least_wait = await attempt_work(delivery_id, job, attempt)
        if least_wait is None:
            return
        issue = read_job(delivery_id, job).issue
        if least_wait < 0:
            job = job | {"postponed": job.get("postponed", 0) + 1}
            next_id, wait = f"{delivery_id}/postponed-{job['postponed']}", -least_wait
        else:
            wait = max(least_wait, min(_FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS))
            attempt += 1
            next_id = f"{delivery_id}/{attempt}"
        # Queued anew, because sleeping here would hold one of the workers.
        with (
            SetWorkflowID(next_id),
            SetEnqueueOptions(queue_partition_key=partition(issue), delay_seconds=wait),
        ):
            await DBOS.enqueue_workflow_async(QUEUE, triage, delivery_id, job, attempt)
