"""`tracepin jobs retry`."""

from __future__ import annotations

import argparse

from tracepin.adapters.jobs.parked import parked_jobs, retry_job
from tracepin.cli.database import existing_database
from tracepin.cli.errors import UsageError


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.ids) == arguments.all:
        raise UsageError("give either the ids of parked jobs, or --all")
    with existing_database() as engine:
        ids = dict.fromkeys(arguments.ids or [job.id for job in parked_jobs(engine)])
        unknown = [job_id for job_id in ids if not retry_job(engine, job_id)]
    print(f"Queued again: {len(ids) - len(unknown)}.")
    if unknown and not arguments.all:
        raise UsageError(f"not parked: {', '.join(map(repr, unknown))}; see `tracepin jobs list`")
    return 0
