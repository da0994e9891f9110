"""Whether a fix's packages arrive in the environment that failed."""

from __future__ import annotations

from dataclasses import replace

from tracepin.core.engine.finding import Finding, RemedyKind
from tracepin.core.engine.matching import VetoError
from tracepin.core.phrase import Code, Phrase
from tracepin.core.report.environment import Elsewhere, ran_elsewhere
from tracepin.core.report.model import Failure, Report

_INSTEAD = {
    Elsewhere.UV_TOOL: Phrase.of(
        "uv runs this program in an environment of its own. To reach that, give each requirement "
        "to your uv command after ",
        Code("--with"),
        " instead.",
    ),
    Elsewhere.PIPX: Phrase.of(
        "pipx runs this program in an environment of its own. To reach that, give its name and "
        "the requirements to ",
        Code("pipx inject --force"),
        " instead.",
    ),
}
_IN_NIX = Phrase.of(
    "Your packages are in the Nix store, which pip cannot change. Make this change in the Nix "
    "expression instead, or run the program from a virtual environment."
)


def within_reach(finding: Finding, failure: Failure, report: Report) -> Finding:
    """Raises VetoError."""
    remedy = finding.remedy
    uses_pip = any("pip install" in command for command in remedy.commands)
    if uses_pip and report.surroundings.is_nix:
        return replace(finding, remedy=replace(remedy, after=(_IN_NIX, *remedy.after)))
    where = ran_elsewhere(failure, report) if remedy.kind is RemedyKind.PIN else None
    # Other pins may replace the very release that fails to build.
    if where is Elsewhere.ISOLATED_BUILD and failure.message.startswith("No module named"):
        raise VetoError("the module is missing from an isolated build, which its fix cannot reach")
    if where not in _INSTEAD:
        return finding
    return replace(finding, remedy=replace(remedy, after=(_INSTEAD[where], *remedy.after)))
