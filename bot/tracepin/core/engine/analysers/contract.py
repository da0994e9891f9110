"""What an analyser is given and gives back. It picks a verdict; the rule has the words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from tracepin.core.engine.context import calling_frame
from tracepin.core.engine.rule import Rule
from tracepin.core.engine.template import Value
from tracepin.core.facts.frame_lines import infer_releases
from tracepin.core.facts.history import History, Presence
from tracepin.core.facts.index import Facts
from tracepin.core.facts.release import Target
from tracepin.core.phrase import Code, Phrase
from tracepin.core.remedy.plan import Plan, Planner
from tracepin.core.report.model import Claim, Failure, Frame, Report, Source

_MOST_RUNS_WORTH_NAMING = 2


@dataclass(frozen=True)
class Case:
    rule: Rule
    report: Report
    failure: Failure | None
    groups: Mapping[str, str]
    """What the rule's pattern captured."""
    facts: Facts
    constraints: Mapping[str, SpecifierSet] = field(default_factory=dict)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.facts, self.report.packages, self.report.target, self.constraints)

    @property
    def frames(self) -> tuple[Frame, ...]:
        return self.failure.frames if self.failure else ()

    @property
    def calling_frame(self) -> Frame | None:
        return calling_frame(self.failure) if self.failure else None

    def doubting(self, package: str, history: History) -> Case:
        """Without a version named in passing that has what the error says is missing."""
        installed = self.report.installed(package)
        if installed is None or history.presence(installed) is not Presence.PRESENT:
            return self
        return replace(self, report=self.report.doubting(package))

    def knowing(self, versions: Mapping[str, Version]) -> Case:
        """With the versions that the error itself states, which outrank all others."""
        place = self.failure.place if self.failure else 0
        stated = {name: Claim(name, v, Source.PROGRAM, place) for name, v in versions.items()}
        established = {**self.report.established, **stated}
        return replace(self, report=replace(self.report, established=established))

    def inferred(self, package: str) -> History | None:
        """The releases that the traceback's line numbers fit."""
        return infer_releases(self.facts, package, self.frames or self.report.frames)

    def suspects(self, package: str, history: History) -> list[Version]:
        """The releases that the reporter may have, when they do not say."""
        possible = self.facts.with_wheels(package, Target(self.report.installed("python")))
        if (inferred := self.inferred(package)) is not None:
            possible &= inferred.present
        possible -= history.present
        return [version for version in history.covered if version in possible]

    def yours(self, package: str) -> str | None:
        """Says where the version came from: "You mention torch 2.1"."""
        claim = self.report.established.get(package)
        if claim:
            verb = "You mention" if claim.source <= Source.STATEMENT else "Your report shows"
            # A local label is free text, and this string is not shown as code.
            return f"{verb} {package} {claim.version.public}"
        inferred = self.inferred(package)
        if inferred is None or len(inferred.runs) > _MOST_RUNS_WORTH_NAMING:
            return None
        return f"The traceback's line numbers suggest that you have {package} {inferred}"


@dataclass(frozen=True)
class Verdict:
    name: str
    values: Mapping[str, Value] = field(default_factory=dict)
    fix: str | None = None
    """One of the rule's `fixes`, in place of the verdict's own."""
    plan: Plan | None = None
    is_inferred: bool = False
    unindexed: tuple[Requirement, ...] = ()
    """Ranges to install as they stand, since the index cannot turn them into a plan."""
    torch: Version | None = None
    """The torch whose build the command keeps to, where only the error names it."""


@dataclass(frozen=True)
class MissingName:
    package: str
    words: Code | Phrase
    history: History


@dataclass(frozen=True)
class Analyser:
    analyse: Callable[[Case], Verdict | None]
    verdicts: tuple[str, ...]
    values: tuple[str, ...]
    command_values: tuple[str, ...] = ()
    """The values that hold nothing from the issue, and so may stand in a command."""
    fixes: tuple[str, ...] = ()
    missing_name: Callable[[Case], MissingName | None] = lambda _: None
    """What the error lacks, where the index has its history."""
