"""What each command does. Nothing is written here: it becomes corrections and actions."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from tracepin.app.context import Context
from tracepin.app.orders import Order
from tracepin.app.originals import CycleError, find_related, follow
from tracepin.core.commands import replies
from tracepin.core.commands.effects import decided
from tracepin.core.commands.parse import Command, label_names
from tracepin.core.commands.verbs import Verb
from tracepin.core.phrase import Phrase
from tracepin.core.triage.actions import Action, Kind
from tracepin.core.triage.advice import best_finding
from tracepin.core.triage.corrections import KEPT, Corrections, Topic, applying, label_topic
from tracepin.core.triage.missing import ask_for
from tracepin.core.triage.revise import reason_to_wait

_ABOUT_OUR_COMMENT = (Verb.DIAGNOSE, Verb.DISMISS, Verb.APPLY, Verb.DUPLICATE, Verb.NOT_DUPLICATE)


class MistakeError(Exception):
    """The command cannot be run as given."""

    def __init__(self, *words: str | Phrase) -> None:
        self.markdown = Phrase.of(*words).markdown


@dataclass
class Wishes:
    context: Context
    corrections: Corrections
    actions: list[Action] = field(default_factory=list)
    """Replies, reactions and notes."""
    labels: dict[str, Action] = field(default_factory=dict)
    """The last word on each label, by its name in lower case."""
    state: Action | None = None
    verbs: set[Verb] = field(default_factory=set)
    """Those that were run."""
    reason: str | None = None
    """The last command that concerns our comment."""
    may_overwrite: bool = False
    """A maintainer gave one, so even a comment that a person took over may change."""

    async def run(self, order: Order, command: Command) -> str | None:
        """Returns what to reply. Raises MistakeError, or RefusedError for a read."""
        if command.problem:
            raise MistakeError(command.problem)
        handler = _HANDLERS.get(command.verb)
        reply = await handler(self, order, command) if handler else None
        self.corrections = decided(self.corrections, command, order.comment.id)
        self.verbs.add(command.verb)
        if command.verb in _ABOUT_OUR_COMMENT and not reply:
            self.reason = given(order, command)
            if order.is_maintainers and self.context.standing.is_taken_over:
                self.may_overwrite = True
                if command.verb is not Verb.DIAGNOSE and not self.corrections.value(Topic.ADVICE):
                    self._decide(Topic.ADVICE, order, KEPT)
        return reply

    async def _diagnose(self, order: Order, command: Command) -> str | None:
        context = self.context
        if self.corrections.is_dismissed:
            return replies.DISMISSED
        is_kept = self.corrections.value(Topic.ADVICE) == KEPT
        if (is_kept or context.standing.is_taken_over) and not order.is_maintainers:
            return replies.TAKEN_OVER
        if self.corrections.applied or best_finding(context.examination, context.project.policy):
            if is_kept:
                self._decide(Topic.ADVICE, order, "")
            return None
        if not context.standing.is_taken_over:
            # An earlier diagnosis is withdrawn, and a duplicate may still be found.
            self.reason = given(order, command)
        return replies.NOTHING_KNOWN

    async def _explain(self, *_: object) -> str:
        context, project = self.context, self.context.project
        waiting = reason_to_wait(context.thread, context.standing, self.corrections, project.policy)
        state = replies.state_of(context.examination, self.corrections, project.policy, waiting)
        return await asyncio.to_thread(
            replies.explanation,
            *(project.library, context.examination, context.entry, state, project.problems),
        )

    async def _dismiss(self, order: Order, command: Command) -> None:
        answer = self.context.standing.answer
        self.actions.append(Action(Kind.NOTE, given(order, command)))
        if answer.link and not answer.rule and self.corrections.value(Topic.DUPLICATE) is None:
            # The link is all that there is to dismiss.
            self._decide(Topic.DUPLICATE, order, "")

    async def _apply(self, order: Order, command: Command) -> None:
        library, (name,) = self.context.project.library, command.arguments
        rule = library.rule(name) or library.rule(name.lower())
        if rule is None:
            raise MistakeError(replies.unknown("rule", name, (r.id for r in library.rules)))
        self._decide(Topic.ADVICE, order, applying(rule.id))

    async def _duplicate(self, order: Order, command: Command) -> None:
        digits, repository, host = map(str.lower, command.arguments)
        context, number = self.context, int(digits)
        is_on_site = not host or host in context.thread.hosts
        if not is_on_site or repository not in ("", context.thread.repository.lower()):
            raise MistakeError("The original must be an issue of this repository.")
        if number == context.thread.number:
            raise MistakeError("An issue cannot be a duplicate of itself.")
        cycle = MistakeError(f"That would make a cycle: #{number} is a duplicate of this issue.")
        try:
            chain = await follow(context, number)
        except CycleError:
            raise cycle from None
        if not chain:
            raise MistakeError(f"There is no issue {number} in this repository.")
        if chain[0].thread.is_pull_request:
            raise MistakeError(f"Number {number} is a pull request, not an issue.")
        if self.corrections.is_overtaken(Topic.DUPLICATE, order.comment.id):
            return
        original, memory = chain[-1].thread, context.project.memory
        # Links in a memory that has missed passes may have been undone since.
        if memory.is_durable and not await asyncio.to_thread(
            memory.claim_link, context.thread.number, original.number
        ):
            raise cycle
        self._decide(Topic.DUPLICATE, order, str(original.number))
        self._set_label(Kind.LABEL, context.project.policy.labels.duplicate, order, command)
        self.state = Action(Kind.CLOSE, given(order, command), target=original.id)

    async def _not_duplicate(self, order: Order, command: Command) -> None:
        context = self.context
        if self.corrections.is_overtaken(Topic.DUPLICATE, order.comment.id):
            return
        name = context.project.policy.labels.duplicate
        is_theirs = context.thread.label_named(name) and (
            name.lower() in (await context.history()).touched
            or self.corrections.value(label_topic(name))
        )
        if order.is_maintainers or not is_theirs:
            self._set_label(Kind.UNLABEL, name, order, command)
        we_closed = not (context.thread.is_open or (await context.history()).is_closed_by_others)
        if not context.project.memory.is_durable:
            # In a workflow, an issue that another one closed as stale bears our name too.
            is_retry = self.corrections.decisions.get(Topic.DUPLICATE) == (order.comment.id, "")
            we_closed = we_closed and (
                self.corrections.duplicate_of is not None
                or (is_retry and context.thread.is_closed_as_duplicate)
            )
        self.state = Action(Kind.REOPEN, given(order, command)) if we_closed else None

    async def _related(self, *_: object) -> str:
        return replies.related(await find_related(self.context))

    async def _fixed_in(self, order: Order, command: Command) -> None:
        self.actions.append(Action(Kind.NOTE, given(order, command)))

    async def _needs_info(self, order: Order, command: Command) -> str:
        self._set_label(Kind.LABEL, self.context.project.policy.labels.needs_info, order, command)
        return ask_for(self.context.examination.report)

    async def _label(self, order: Order, command: Command) -> None:
        # GitHub would create a label that is misspelt.
        known = {name.lower(): name for name in await self.context.issue.repository_labels()}
        known |= {name.lower(): name for name in self.context.thread.labels}
        names = label_names(command.arguments, known)
        for name in names:
            if name.lower() not in known:
                raise MistakeError(replies.unknown("label", name, known.values()))
        kind = Kind.LABEL if command.verb is Verb.LABEL else Kind.UNLABEL
        for name in names:
            if not self.corrections.is_overtaken(label_topic(name), order.comment.id):
                self._set_label(kind, known[name.lower()], order, command)

    async def _help(self, *_: object) -> str:
        return replies.help_table()

    def _decide(self, topic: Topic, order: Order, value: str) -> None:
        self.corrections = self.corrections.deciding(topic, order.comment.id, value)

    def _set_label(self, kind: Kind, name: str, order: Order, command: Command) -> None:
        spelling = self.context.thread.label_named(name) or name
        self.labels[name.lower()] = Action(kind, given(order, command), spelling)


def given(order: Order, *commands: Command) -> str:
    """The reason that is recorded for what they cause."""
    return f"{order.comment.person} gave {'; '.join(map(str, commands))}"[:500]


_HANDLERS: dict[Verb, Callable[[Wishes, Order, Command], Awaitable[str | None]]] = {
    Verb.DIAGNOSE: Wishes._diagnose,
    Verb.EXPLAIN: Wishes._explain,
    Verb.DISMISS: Wishes._dismiss,
    Verb.APPLY: Wishes._apply,
    Verb.DUPLICATE: Wishes._duplicate,
    Verb.NOT_DUPLICATE: Wishes._not_duplicate,
    Verb.RELATED: Wishes._related,
    Verb.FIXED_IN: Wishes._fixed_in,
    Verb.NEEDS_INFO: Wishes._needs_info,
    Verb.LABEL: Wishes._label,
    Verb.UNLABEL: Wishes._label,
    Verb.HELP: Wishes._help,
}
