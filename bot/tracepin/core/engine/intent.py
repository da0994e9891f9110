"""Whether the author is asking what went wrong, or already knows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tracepin.core.engine.analysers.contract import Case
from tracepin.core.engine.finding import Finding
from tracepin.core.engine.matching import VetoError
from tracepin.core.report.aftermath import is_crash
from tracepin.core.report.model import Report

_MARKED_SOLVED = re.compile(
    r"[\[(【] ?(?:(?:re)?solved|fixed|已解决) ?[\])】]|^(?:re)?solved ?[:-]", re.IGNORECASE
)
_FEATURE = re.compile(
    r"^\W{0,4}(?:feature(?: request)?|feat|enhancement|proposal|rfc|suggestion) ?[:\])】]"
    r"|^feature request\b",
    re.IGNORECASE,
)
_DOCUMENT = re.compile(
    r"^\W{0,2}(?:(?:docs?|documentation|faq)\W{1,3}(?:please )?(?:add|describe|document|explain"
    r"|mention)|(?:please )?(?:document|mention) (?:the|that|how|why|what))\b",
    re.IGNORECASE,
)
_CHANGE = re.compile(
    r"^(?:\[[\w ]{1,20}\]:? ?)?(?:please |(?:can|could) you (?:please )?)?"
    r"(?:replace|migrate|port|pin|unpin|bump|drop|remove|stop using|do not use|don't use"
    r"|support|add (?:support|compatibility) (?:for|with)) ",
    re.IGNORECASE,
)
_OWN_FIX = re.compile(
    r"\b(?:I|we) (?:have |finally )?(?:fixed|solved|resolved) "
    r"(?:it|this|the (?:issue|error|problem))(?: \w+)? by\b"
    r"|^(?:(?:this|it) )?can be (?:fixed|solved|resolved) by\b"
    r"|^\W{0,3}(?:edit|update)\W{1,4}(?:never ?mind\W+)?(?:fixed|solved|resolved)\b",
    re.IGNORECASE,
)
_STILL_ASKING = re.compile(
    r"\b(?:but|however|still|now|then|again|another|not|why|temporar\w+)\b|n't\b|\?", re.IGNORECASE
)
_WITHDRAWN = re.compile(
    r"\b(?:(?:was|were|been) (?:removed|renamed|dropped)|no longer (?:supports?|exists?)"
    r"|(?:doesn't|does not) support .{1,60} any ?more)\b"
)
_PRESCRIBED = re.compile(
    r"\b(?:(?:need|needs|has|have) to (?:use|be (?:replaced|changed))"
    r"|should (?:use|be (?:replaced|changed))|error goes away)\b"
)
_PRESCRIBING = (" to use", "should use", " be replaced", " be changed", "goes away")
_PRINTED = re.compile(r"(?:Error|Warning|WARNING|ERROR)\b")
_QUOTED_NAME = re.compile(r"'(\w+_\w+)'")
_FLAG = re.compile(r"--no-[a-z-]+")
_MOST_CLOSING_LINES = 40
_SHORTEST_NAME = 3


def check_is_wanted(finding: Finding, case: Case) -> None:
    """Raises VetoError."""
    report, failure = case.report, case.failure
    if _MARKED_SOLVED.search(report.title) or _ends_with_own_fix(report):
        raise VetoError("its author has already solved it")
    is_feature = bool(_FEATURE.search(report.title))
    if is_feature and (failure is None or failure.is_warning):
        raise VetoError("it is a feature request, and nothing in it fails")
    if _DOCUMENT.search(report.title) and not case.frames:
        raise VetoError("it asks for an error to be documented, and shows no traceback")
    is_request = is_feature or _CHANGE.search(report.title)
    remedy = finding.remedy
    advice = " ".join([*remedy.commands, *map(str, (*remedy.before, *remedy.after))])
    if set(_FLAG.findall(report.title)) & set(_FLAG.findall(advice)):
        raise VetoError("its title already names the option that the fix would suggest")
    subjects = set(_subjects(finding, case))
    # "Support the RTX 5090" names no subject, and its author may only need another build.
    if (is_request and _names(report.title) & subjects) or _explains_it(report, subjects):
        raise VetoError("its author knows the cause, and asks for a change in the project")


def _ends_with_own_fix(report: Report) -> bool:
    last = max((failure.place for failure in report.failures if is_crash(failure)), default=0)
    closing = report.lines[last + 1 :][:_MOST_CLOSING_LINES]
    fixes = (
        n for n, line in enumerate(closing) if _speaks_of_solving(line) and _OWN_FIX.search(line)
    )
    start = next(fixes, None)
    return start is not None and not any(map(_STILL_ASKING.search, closing[start:]))


def _speaks_of_solving(line: str) -> bool:
    words = line.lower()
    return "fixed" in words or "solved" in words


def _explains_it(report: Report, subjects: set[str]) -> bool:
    """Whether their own words say both what was withdrawn, and what to do about it."""
    text = "\n".join(report.lines)
    return any(words in text for words in _PRESCRIBING) and any(
        _WITHDRAWN.search(line)
        and _PRESCRIBED.search(line)
        and "?" not in line
        and not _PRINTED.search(line)
        and _names(line) & subjects
        for line in report.lines
        if any(words in line for words in _PRESCRIBING)
    )


def _names(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower().replace("-", "_")))


def _subjects(finding: Finding, case: Case) -> Iterator[str]:
    """The package that the fix would change, and the name that the error lacks."""
    moved = [pin.partition("==")[0] for pin in finding.remedy.pins[:1]]
    for subject in (*moved, *case.rule.match.installed, *case.groups.values()):
        if len(subject) >= _SHORTEST_NAME:
            yield subject.lower().replace("-", "_")
    if case.failure:
        yield from (name.lower() for name in _QUOTED_NAME.findall(case.failure.message))
