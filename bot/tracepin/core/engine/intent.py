"""Whether the author is asking what went wrong, or already knows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from tracepin.core.engine.analysers.contract import Case
from tracepin.core.engine.finding import Finding, Remedy
from tracepin.core.engine.matching import VetoError
from tracepin.core.engine.relevance import is_in_title
from tracepin.core.report.aftermath import is_crash
from tracepin.core.report.model import Report
from tracepin.core.report.signs import Signs

_MARKED_SOLVED = re.compile(
    r"[\[(【] ?(?:(?:re)?solved|fixed|已解决) ?[\])】]|^(?:re)?solved ?[:-]"
    r"|[,(\[] ?(?:with|and) (?:an? )?(?:workaround|fix|solution)\b(?! (?:for|from|in|of)\b)",
    re.IGNORECASE,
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
_LOOSEN = re.compile(
    r"^(?:\[[\w ]{1,20}\]:? ?)?(?:please |\w+ly )?(?:allow|relax|loosen|widen|treat) ",
    re.IGNORECASE,
)
# "uv fails to install it" asks for the cause. These say that the installer chose badly. pip and
# conda are left out, since "pip installs the wrong torch" is how a newcomer puts that question.
_INSTALLER_AT_FAULT = re.compile(
    r"^\W{0,2}(?:uvx?|poetry|pdm|pipx|--[a-z][\w=-]+)(?![\w-]).{0,60}?\b(?:ignores|tries to"
    r"|wrong(?:ly)?|incorrect(?:ly)?|(?:isn't|not) correct"
    r"|(?:does not|doesn't) (?:respect|hono\w+|recogni[sz]e|detect|update))\b"
    r"|\b(?:ignor|respect|honou?r)(?:es|ing)\b.{0,30}(?:pyproject\.toml|\.lock\b|lock ?file)",
    re.IGNORECASE,
)
_OWN_FIX = re.compile(
    r"\b(?:I|we) (?:have |finally )?(?:fixed|solved|resolved) "
    r"(?:it|this|the (?:issue|error|problem))(?: \w+)? by\b"
    r"|^(?:(?:this|it) )?can be (?:fixed|solved|resolved) by\b"
    r"|^(?:adding|setting) .{1,80} "
    r"(?:fixe[sd]|(?:re)?solve[sd]) (?:it|this|the (?:issue|error|problem))\b"
    r"|^\W{0,3}(?:edit|update)\W{1,4}(?:never ?mind\W+)?(?:fixed|solved|resolved)\b"
    r"|\b(?:my|our|an? (?:simple|quick|easy)) (?:fix|solution) (?:was|is)(?::| to\b)"
    r"|^(?:when|after|once) I .{1,300}, the (?:problem|error|issue) (?:is|was) (?:re)?solved\b"
    r"|^install(?:ation|ing)? succeed(?:s|ed)? (?:when|after|once) I (?:remove|change|loosen)",
    re.IGNORECASE,
)
# Issue forms have this heading too, so it counts only over a command.
_FIX_HEADING = re.compile(r"\W{0,6}(?:solution|fix)\W{0,4}", re.IGNORECASE)
_COMMAND = re.compile(r"\b(?:(?:pip3?|conda|mamba|apt|apt-get) install|export [A-Z_]+=)")
_STILL_ASKING = re.compile(
    r"\b(?:but|however|still|now|then|again|another|not|why|temporar\w+)\b|n't\b|\?", re.IGNORECASE
)
# Those who write to help others put the fix first, and the error after it or in the title alone.
_SHARED_FIX = re.compile(
    r"\b(?:these|the following) (?:steps|commands)\b.{0,100}? work(?:ed|s) for me:"
    r"|\bhere(?: is|'s) (?:the (?:fix|solution)\b|how I (?:fixed|solved))"
    r"|\bthis is an? (?:\w+,? ){0,2}(?:fix|solution) for\b"
    r"|\b(?:fyi|(?:if|in case|for) (?:any|some)one)\b(?s:.{0,300}?)^\W{0,4}(?:solution|fix): ?\w",
    re.IGNORECASE | re.MULTILINE,
)
# `_STILL_ASKING` without the words that errors themselves use.
_STILL_STUCK = re.compile(
    r"\b(?:but|however|still|now|then|again|another|until|tried|fail(?:s|ed)|same|please|help)\b"
    r"(?! check the instructions)|n[o']t (?:work|fix|solve)|\?|[^\x00-\u2fff]",
    re.IGNORECASE,
)
_CHOSEN = re.compile(r"\b(?:(?:down|up)grade|(?:has|needs) to be|must be)\b", re.IGNORECASE)
_PROPOSAL = re.compile(r"(?:should (?!i\b)|(?:can|could) (?:you|we) add )", re.IGNORECASE)
_WITHDRAWN = re.compile(
    r"\b(?:(?:was|were|been) (?:removed|renamed|dropped)|no longer (?:supports?|exists?)"
    r"|(?:doesn't|does not) support .{1,60} any ?more)\b"
)
_PRESCRIBED = re.compile(
    r"\b(?:(?:need|needs|has|have) to (?:use|be (?:replaced|changed|updated))"
    r"|should (?:use|be (?:replaced|changed))|error goes away)\b"
)
_SOLVING, _WITHDRAWING = Signs(_OWN_FIX, _FIX_HEADING, any_case=True), Signs(_WITHDRAWN)
_SHARING = Signs(re.compile(r" for me:|solution|fix|solved", re.IGNORECASE), any_case=True)
_PRINTED = re.compile(r"(?:Error|Warning|WARNING|ERROR)\b")
_QUOTED_NAME = re.compile(r"'(\w+_\w+)'")
_FLAG = re.compile(r"--no-[a-z-]+")
_MOST_CLOSING_LINES = 40
_MOST_OPENING_LINES = 12
_SHORTEST_NAME = 3


def check_is_wanted(finding: Finding, case: Case) -> None:
    """Raises VetoError."""
    report, failure = case.report, case.failure
    if _MARKED_SOLVED.search(report.title) or _ends_with_own_fix(report):
        raise VetoError("its author has already solved it")
    if _opens_with_own_fix(report) or _prescribes(finding.remedy, report):
        raise VetoError("its author is passing on a fix")
    is_feature = bool(_FEATURE.search(report.title))
    if is_feature and (failure is None or failure.is_warning):
        raise VetoError("it is a feature request, and nothing in it fails")
    if _DOCUMENT.search(report.title) and not case.frames:
        raise VetoError("it asks for an error to be documented, and shows no traceback")
    if _INSTALLER_AT_FAULT.search(report.title) and not (failure and is_in_title(failure, report)):
        raise VetoError("it is about what the installer chose to do, and not about the error")
    if finding.family == "dependency-conflict" and _LOOSEN.search(report.title):
        raise VetoError("its author knows the conflict, and asks for it to be allowed")
    flags = set(_FLAG.findall(report.title))
    if flags and flags.intersection(_FLAG.findall(_advice(finding.remedy))):
        raise VetoError("its title already names the option that the fix would suggest")
    telling = list(_explanations(report))
    # "Support the RTX 5090" names no subject, and its author may only need another build.
    if is_feature or _CHANGE.search(report.title):
        telling.append(report.title)
    if any(_names(line).intersection(_subjects(finding, case)) for line in telling):
        raise VetoError("its author knows the cause, and asks for a change in the project")


def _advice(remedy: Remedy) -> str:
    return " ".join([*remedy.commands, *map(str, (*remedy.before, *remedy.after))])


def _ends_with_own_fix(report: Report) -> bool:
    last = max((failure.place for failure in report.failures if is_crash(failure)), default=0)
    closing = report.lines[last + 1 :][:_MOST_CLOSING_LINES]
    start = next((n for n in _SOLVING.suspects(closing) if _begins_fix(closing[n:])), None)
    if start is None:
        return False
    return not any(_STILL_ASKING.search(n) and not _PROPOSAL.match(n) for n in closing[start:])


def _begins_fix(lines: Sequence[str]) -> bool:
    if _FIX_HEADING.fullmatch(lines[0]):
        section = takewhile(lambda line: not line.startswith("##"), lines[1:])
        return any(map(_COMMAND.search, section)) and not any(map(_STILL_STUCK.search, lines))
    return bool(_OWN_FIX.search(lines[0]))


def _opens_with_own_fix(report: Report) -> bool:
    opening = "\n".join(report.lines[1 : _MOST_OPENING_LINES + 1])
    if not (_SHARING.are_in(opening) and _SHARED_FIX.search(opening)):
        return False
    return not any(map(_STILL_STUCK.search, report.lines[1:]))


def _prescribes(remedy: Remedy, report: Report) -> bool:
    """Whether a short note under the error's title already calls for each of these pins."""
    if len(report.lines) > _MOST_OPENING_LINES or any(not f.in_title for f in report.failures):
        return False
    note = report.lines[1:]
    chosen = [line for line in note if _CHOSEN.search(line)]
    is_said = all(any(_names_pin(line, pin) for line in chosen) for pin in remedy.pins)
    return bool(remedy.pins) and is_said and not any(map(_STILL_STUCK.search, note))


def _names_pin(line: str, pin: str) -> bool:
    package, _, version = pin.partition("==")
    letters = re.sub(r"[\W_]", "", line.lower())
    return package.replace("-", "") in letters and version in re.findall(r"\d[\w.]*\w", line)


def _explanations(report: Report) -> Iterator[str]:
    """The lines in which their own words say both what was withdrawn, and what to do about it."""
    for place in _WITHDRAWING.suspects(report.lines):
        line = report.lines[place]
        is_own = "?" not in line and not _PRINTED.search(line)
        if is_own and _WITHDRAWN.search(line) and _PRESCRIBED.search(line):
            yield line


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
