"""Comments of ours that a write which landed late has doubled."""

from __future__ import annotations

from collections import defaultdict

from tracepin.core.thread import Comment, Thread
from tracepin.core.triage.actions import Action, Kind
from tracepin.core.triage.corrections import Corrections
from tracepin.core.triage.marker import read_marker, replied_to
from tracepin.core.triage.standing import Standing, is_rewritten


def surplus_deletions(thread: Thread, standing: Standing) -> list[Action]:
    """One of each always stays, and so does any that a person has edited or reacted to."""
    ours = [comment for comment in thread.comments if comment.by_us]
    doubles = [comment for comment in ours if _doubles_our_comment(comment, standing)]
    return [
        Action(Kind.DELETE, "it was posted twice", target=comment.id)
        for comment in (*doubles, *_doubled_replies(ours))
        if not comment.has_reactions
    ]


def _doubles_our_comment(comment: Comment, standing: Standing) -> bool:
    marker = read_marker(comment.body)
    if marker is None or comment is standing.comment or is_rewritten(comment, standing.issue_id):
        return False
    # Where there is no database, a marker can be all that is left of a person's command.
    kept = standing.marker.corrections if standing.marker else Corrections()
    return kept.merged(marker.corrections) == kept


def _doubled_replies(ours: list[Comment]) -> list[Comment]:
    by_command: defaultdict[int, list[Comment]] = defaultdict(list)
    for comment in ours:
        if command := replied_to(comment.body):
            by_command[command].append(comment)
    doubles: list[Comment] = []
    for replies in by_command.values():
        kept = max(replies, key=lambda reply: (reply.is_edited, reply.has_reactions))
        doubles += (reply for reply in replies if reply is not kept and not reply.is_edited)
    return doubles
