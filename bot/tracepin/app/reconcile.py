"""Reads an issue as it is now, decides what should be there, and writes the difference."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracepin.app.carry_out import carry_out
from tracepin.app.context import Context, Project
from tracepin.app.gaps import catching_up, has_unseen_past, minding_deletions
from tracepin.app.obey import Obedience
from tracepin.app.orders import find_orders
from tracepin.app.outcome import outcome_of
from tracepin.app.plan import make_plan
from tracepin.app.ports import GoneError, IssueGateway, Pacer
from tracepin.app.settling import Settling
from tracepin.core.triage.actions import COMMENT_KINDS, Action
from tracepin.core.triage.marker import Marker
from tracepin.core.triage.news import report_digest
from tracepin.core.triage.record import Record
from tracepin.core.triage.standing import read_standing
from tracepin.core.triage.trigger import Trigger


@dataclass(frozen=True)
class Result:
    actions: Sequence[Action] = ()
    affected: Sequence[int] = ()
    """Other issues, each of which is due a pass with the trigger `RECHECK`."""
    rule: str | None = None
    """Of the diagnosis, if this pass wrote one."""
    next_look: float | None = None
    """When this issue is due a pass with the trigger `LOOK`, for a write that may land late."""


async def reconcile(
    issue: IssueGateway,
    number: int,
    project: Project,
    trigger: Trigger,
    pacer: Pacer | None = None,
    settling: Settling | None = None,
) -> Result:
    """Safe to repeat, but not to run twice at once on one issue."""
    memory, settling = project.memory, settling or Settling()
    if trigger.is_gone:
        await asyncio.to_thread(memory.forget, number)
        return Result(affected=await asyncio.to_thread(memory.affected, number))
    try:
        thread = await issue.thread()
    except GoneError:
        await asyncio.to_thread(memory.unindex, number)
        raise
    if thread.is_pull_request:
        return Result()

    def read() -> Context:
        record = _told(memory.recall(number) or Record(), trigger, issue)
        examination, entry = project.read(thread)
        memory.index(entry)
        standing = read_standing(thread, record)
        doubted_at = memory.doubted_at(number)
        return Context(issue, project, thread, record, standing, examination, entry, doubted_at)

    # In a thread, so that a long report does not keep the receiver from answering.
    context = await asyncio.to_thread(read)
    if not memory.is_durable or has_unseen_past(context):
        context = await minding_deletions(context)
    if not memory.is_durable:
        trigger = catching_up(trigger, context)
    report = report_digest(thread)
    if report != context.record.report:
        context.record = replace(context.record, report=report if trigger.is_report else "")
    elif trigger.is_swept:
        trigger = replace(trigger, is_report=False)
    orders = await find_orders(issue, thread, context.record, trigger.created)
    obeyed = Obedience(context, context.standing.corrections.merged(orders.recovered))
    for order in orders.due:
        await obeyed.obey(order)
    plan = await make_plan(context, obeyed, trigger)
    actions = await carry_out(context, plan, obeyed, pacer, orders.due, settling)
    outcome = outcome_of(context, plan, actions, orders.handled)

    def keep() -> list[int]:
        memory.remember(outcome)
        return memory.affected(number) if trigger.is_report else []

    is_written = any(action.kind in COMMENT_KINDS for action in outcome.actions)
    affected = await asyncio.to_thread(keep)
    rule = outcome.rule if is_written else None
    return Result(outcome.actions, affected, rule, settling.next_look(context))


def _told(record: Record, trigger: Trigger, issue: IssueGateway) -> Record:
    """With what only the event can say."""
    if trigger.edited:
        record = replace(record, edited=record.edited | {trigger.edited})
    if trigger.deleted_from and issue.is_our_login(trigger.deleted_from) and not record.marker:
        record = replace(record, marker=Marker(None, "", ""))
    return record
