title: The installer finds no file for a release that exists
family: dependency-conflict
analyser: no-release
match:
  text:
    - 'satisfies the requirement (?P<package>[\w.-]{1,40})(?P<range>[<>=~!][\w.,<>=~!*+]{1,60})? (?:\(from [^v].{0,200}?\) )?\(from versions: (?P<offered>[^()]*)\)'
    - 'No matching distribution found for (?P<package>[\w.-]{1,40})(?P<range>[<>=~!][\w.,<>=~!*+]{1,60})?(?<![.,])(?:[ `"]|$)'
    - 'Because (?P<package>[\w.-]{1,40})(?P<range>==[\w.+]{1,30}) has no wheels with a matching Python (?:ABI|version|implementation) tag \(e\.g\., .cp3(?P<minor>\d{1,2})\W'
    - 'Because there is no version of (?P<package>torch\w{0,6})(?P<range>==[\d.]{3,10}\+[\w.]{3,10}) and you require'
  unless:
    # The index was not reached, or pip passed over a file that it did find.
    - 'Retrying \(Retry|Could not fetch URL|--no-index'
    - 'has invalid metadata|has inconsistent (?:version|name)'
    # uv is solving for another machine.
    - 'dependencies for split'
supersedes: [torch/companion-mismatch]

verdicts:
  other-python:
    cause: "{wanted} has wheels for Python {pythons}, and you have {python}."
    fix: &new-environment
      kind: reinstall
      before: "Make an environment with Python {best}, activate it, and install there:"
      commands: python{best} -m venv .venv-{best}
      for:
        conda: {commands: "conda create -n py{best} python={best}"}
        uv: {commands: "uv venv --python {best}"}
        windows: {commands: "py -{best} -m venv .venv-{best}"}
      upstream: "State which Pythons the project's pins support."
  likely-other-python:
    certainty: likely
    cause: "{wanted} has wheels for Python {pythons}, and yours is likely another."
    detail: "The versions that pip offers are those of another Python."
    fix: *new-environment
  other-index:
    cause: "{wanted} with the label `+{variant}` is published only on PyTorch's own index."
    fix:
      kind: reinstall
      before: "Add that index, here and when you install the other requirements:"
      commands: python -m pip install "{release}+{variant}" --extra-index-url {index}
      after: "That release has wheels for Python {pythons}."
      upstream: "Put `--extra-index-url {index}` at the top of the requirements file."
  no-such-build:
    cause: "The requirements ask for a `+{variant}` build, and torch for macOS has no such label."
    fix:
      kind: reinstall
      before: "Take `+{variant}` out of the requirements, and install the plain release:"
      commands: python -m pip install "{release}"

references:
  - https://github.com/YassineYousfi/comma10k-baseline/issues/13
  - https://github.com/ArtLabss/tennis-tracking/issues/16

examples:
  - text: |
      Setup fails on Python 3.12
      ERROR: No matching distribution found for torch==2.0.1
    expect: {verdict: other-python, says: [Python 3.8 to 3.11, python3.11 -m venv]}
  - text: |
      Setup fails
      ERROR: Could not find a version that satisfies the requirement torch==1.9.0+cu111 (from versions: 1.11.0, 1.12.0, 1.13.0)
    expect: {verdict: likely-other-python, says: [python3.9 -m venv]}
  - text: |
      Setup fails
      ERROR: Could not find a version that satisfies the requirement numpy~=2.2.1 (from demo) (from versions: 1.24.2, 1.24.3, 1.24.4)
    expect: {verdict: likely-other-python, says: [python3.10 -m venv]}
  - text: |
      uv pip install fails
      cause: Because torch==2.0.1 has no wheels with a matching Python ABI tag (e.g., `cp312`) and you require torch==2.0.1, we can conclude that your requirements are unsatisfiable.
    expect: {verdict: other-python, says: [uv venv --python 3.11]}
  - text: |
      Setup fails
      ERROR: Could not find a version that satisfies the requirement torch==2.1.0+cu118 (from versions: 2.0.1, 2.1.0, 2.1.1)
    expect: {verdict: other-index, says: ['"torch==2.1.0+cu118" --extra-index-url https://download.pytorch.org/whl/cu118']}
  - text: |
      Setup fails
      OS: macOS 14.4
      ERROR: No matching distribution found for torch==2.1.0+cu118
    expect: {verdict: no-such-build, avoids: [extra-index-url]}
  - text: |
      The requirements do not install on Python 3.12
      ERROR: No matching distribution found for torch==2.0.1
    expect: {verdict: other-python, says: [you have 3.12]}
  - text: |
      Setup fails
      It stops with `ERROR: No matching distribution found for torch==2.1.0+cu118` each time.
    expect: {verdict: other-index}
  - text: |
      Setup fails on an Intel Mac with Python 3.13
      ERROR: No matching distribution found for torch
    expect: {verdict: other-python, says: [python3.12 -m venv]}
  - text: |
      Setup fails on Python 3.9
      ERROR: No matching distribution found for transformers==5.0.0
    expect: {verdict: other-python, says: [Python 3.10 and later]}

counterexamples:
  # With another Python, this Mac would still have no wheel.
  - text: |
      Setup fails on an Intel Mac with Python 3.8
      ERROR: No matching distribution found for torch==2.5.1
  - text: |
      Setup fails on Python 3.8
      ERROR: Could not find a version that satisfies the requirement torch==2.5.1 (from versions: 2.2.0, 2.2.1, 2.2.2)
  - text: |
      Setup fails on Python 3.10
      ERROR: No matching distribution found for torch==2.0.1
  # No Python's wheels end at this release. Those for Intel Macs do.
  - text: |
      Setup fails
      ERROR: Could not find a version that satisfies the requirement torch==2.6.0 (from versions: 2.2.0, 2.2.1, 2.2.2)
  - text: |
      Setup fails
      ERROR: Could not find a version that satisfies the requirement torch==2.1.0+cu118 (from versions: none)
      ERROR: No matching distribution found for torch==2.1.0+cu118
