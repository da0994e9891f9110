"""Runs the commands of one comment, and answers it with a reaction and at most one reply."""

from __future__ import annotations

from dataclasses import dataclass, field

from tracepin.app.orders import Order
from tracepin.app.ports import RefusedError
from tracepin.app.wishes import MistakeError, Wishes, given
from tracepin.core.commands.verbs import Verb
from tracepin.core.phrase import Code, Phrase
from tracepin.core.triage.actions import DONE, NOT_DONE, Action, Kind
from tracepin.core.triage.marker import replied_to, reply_marker

# The author of an issue is anyone at all, and must not be able to make the bot flood it.
_MOST_REPLIES_TO_AUTHOR = 10
_LONGEST_REPLY = 55_000


@dataclass
class Obedience(Wishes):
    explanations: list[Action] = field(default_factory=list)
    """Those of the actions that answer `explain`."""

    async def obey(self, order: Order) -> None:
        said, is_done = [], order.is_whole
        for command in order.commands:
            try:
                said.append(await self.run(order, command))
            except MistakeError as mistake:
                said.append(mistake.markdown)
                is_done = False
            except RefusedError as error:
                # Or it would stay due, and stop every later pass over the issue at this point.
                said.append(Phrase.of(Code(str(command)), f" could not be run: {error}.").markdown)
                is_done = False
        who, comment_id = order.comment.person, order.comment.id
        answers = []
        if text := "\n\n".join(dict.fromkeys(filter(None, said)))[:_LONGEST_REPLY]:
            answered = [replied_to(c.body) for c in self.context.thread.comments if c.by_us]
            count = sum(map(bool, answered)) + sum(a.kind is Kind.REPLY for a in self.actions)
            if count >= _MOST_REPLIES_TO_AUTHOR and not order.is_maintainers:
                is_done = is_done and comment_id in answered
            elif comment_id not in answered:
                body = f"{text}\n\n{reply_marker(comment_id)}"
                answers.append(Action(Kind.REPLY, given(order, *order.commands), body))
        reason = given(order, *order.commands) if order.is_whole else f"{who} may not command that"
        answers.append(Action(Kind.REACT, reason, DONE if is_done else NOT_DONE, comment_id))
        self.actions += answers
        if order.commands and all(command.verb is Verb.EXPLAIN for command in order.commands):
            self.explanations += answers
