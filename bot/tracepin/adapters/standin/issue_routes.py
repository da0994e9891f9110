"""The stand-in's issues, with their comments, labels and events."""

from __future__ import annotations

from datetime import datetime

from aiohttp import web

from tracepin.adapters.standin.answers import error, invalid, not_found, page_of
from tracepin.adapters.standin.state import Issue, IssueComment
from tracepin.adapters.standin.visit import Route, Visit

_LONGEST_COMMENT = 65_536
_ISSUE = r"/issues/{number:\d+}"
_COMMENT = r"/issues/comments/{comment:\d+}"


async def _list_issues(visit: Visit) -> web.Response:
    query = visit.request.query
    since = datetime.fromisoformat(query.get("since", "1970-01-01T00:00:00Z"))
    by_update = query.get("sort") == "updated"
    issues = sorted(
        (
            issue
            for issue in visit.repository.issues.values()
            if query.get("state", "open") in (issue.state, "all") and issue.updated_at >= since
        ),
        key=lambda issue: (issue.updated_at if by_update else issue.created_at, issue.number),
        reverse=query.get("direction") != "asc",
    )
    return page_of(visit.request, issues, visit.payloads.issue)


async def _get_issue(visit: Visit) -> web.Response:
    return web.json_response(visit.payloads.issue(_issue(visit)))


async def _update_issue(visit: Visit) -> web.Response:
    issue, change = _issue(visit), await visit.request.json()
    original = change.get("duplicate_issue_id")
    if original and all(other.id != original for other in visit.repository.issues.values()):
        raise invalid()
    if change.get("state") == "closed":
        issue.close(visit.user, change.get("state_reason", "completed"))
        issue.duplicate_issue_id = original
    elif change.get("state") == "open":
        issue.reopen(visit.user)
    return web.json_response(visit.payloads.issue(issue))


async def _list_events(visit: Visit) -> web.Response:
    return page_of(visit.request, _issue(visit).events, visit.payloads.issue_event)


async def _add_labels(visit: Visit) -> web.Response:
    issue, repository = _issue(visit), visit.repository
    for name in (await visit.request.json())["labels"]:
        if repository.label_named(name) is None:
            repository.labels.append(name)
        issue.add_label(repository.label_named(name) or name, visit.user)
    return web.json_response(list(map(visit.payloads.label, issue.labels)))


async def _remove_label(visit: Visit) -> web.Response:
    issue, name = _issue(visit), visit.request.match_info["label"]
    if name not in issue.labels:
        raise error(web.HTTPNotFound, "Label does not exist")
    issue.remove_label(name, visit.user)
    return web.json_response(list(map(visit.payloads.label, issue.labels)))


async def _list_comments(visit: Visit) -> web.Response:
    issue = _issue(visit)
    return page_of(visit.request, issue.comments, lambda c: visit.payloads.comment(issue, c))


async def _create_comment(visit: Visit) -> web.Response:
    issue = _issue(visit)
    if issue.locked:
        raise error(web.HTTPForbidden, "Unable to create comment because issue is locked.")
    comment = visit.repository.add_comment(issue, visit.user, await _comment_body(visit))
    return web.json_response(visit.payloads.comment(issue, comment), status=201)


async def _update_comment(visit: Visit) -> web.Response:
    issue, comment = _comment(visit)
    comment.edit(await _comment_body(visit))
    return web.json_response(visit.payloads.comment(issue, comment))


async def _delete_comment(visit: Visit) -> web.Response:
    issue, comment = _comment(visit)
    issue.delete_comment(comment, visit.user)
    return web.Response(status=204)


async def _list_reactions(visit: Visit) -> web.Response:
    return page_of(visit.request, _comment(visit)[1].reactions, visit.payloads.reaction)


async def _react(visit: Visit) -> web.Response:
    reactions = _comment(visit)[1].reactions
    reaction = visit.user, (await visit.request.json())["content"]
    is_new = reaction not in reactions
    if is_new:
        reactions.append(reaction)
    return web.json_response(visit.payloads.reaction(reaction), status=201 if is_new else 200)


def _issue(visit: Visit) -> Issue:
    issue = visit.repository.issues.get(int(visit.request.match_info["number"]))
    if issue is None:
        raise not_found()
    return issue


def _comment(visit: Visit) -> tuple[Issue, IssueComment]:
    wanted = int(visit.request.match_info["comment"])
    for issue in visit.repository.issues.values():
        for comment in issue.comments:
            if comment.id == wanted:
                return issue, comment
    raise not_found()


async def _comment_body(visit: Visit) -> str:
    body = (await visit.request.json()).get("body")
    if not isinstance(body, str) or not 0 < len(body) <= _LONGEST_COMMENT:
        raise invalid()
    return body


ROUTES: list[Route] = [
    ("GET", "/issues", _list_issues),
    ("GET", _ISSUE, _get_issue),
    ("PATCH", _ISSUE, _update_issue),
    ("GET", f"{_ISSUE}/events", _list_events),
    ("POST", f"{_ISSUE}/labels", _add_labels),
    ("DELETE", _ISSUE + "/labels/{label}", _remove_label),
    ("GET", f"{_ISSUE}/comments", _list_comments),
    ("POST", f"{_ISSUE}/comments", _create_comment),
    ("PATCH", _COMMENT, _update_comment),
    ("DELETE", _COMMENT, _delete_comment),
    ("GET", f"{_COMMENT}/reactions", _list_reactions),
    ("POST", f"{_COMMENT}/reactions", _react),
]
