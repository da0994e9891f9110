title: A package's build cannot import torch
family: build-setup
analyser: build-isolation
match:
  message: "No module named 'torch'"
  also:
    - '(?i)Getting requirements to build|get_requires_for_build|pip-build-env|builds-v0|pip-install-\w|pip-req-build-|subprocess-exited-with-error|egg_info|Preparing (?:editable )?metadata|build backend (?:returned an error|failed)|Failed to (?:download and )?build'
  # The project already hands its own torch to the isolated build.
  unless: 'match-runtime ?= ?true'

verdicts:
  isolated:
    cause: "{package} imports torch while it is built, in an isolated environment that has no torch."
    detail: "Having torch in your own environment does not help until isolation is off."
    evidence: "It must be compiled against the torch that will load it, so adding torch to its build requirements is not enough."
    fix:
      kind: rebuild
      before: "Install torch first, and then the build tools:"
      commands:
        - python -m pip install setuptools wheel packaging ninja psutil
        - python -m pip install --no-build-isolation {requirement}
      after: "Then repeat your install command with {flag}."
      for:
        uv:
          after:
            - "Then repeat your install command with {flag}."
            - "In a uv project, list the package under `no-build-isolation-package` in `[tool.uv]`."
  too-early:
    cause: "{package} imports torch while it is built, and torch is not installed yet."
    detail: "pip builds every package before it installs any, so listing both in one command or file does not work."
    fix:
      kind: rebuild
      before: "Install torch by itself first. Then repeat your install command with `--no-build-isolation`."
  mac:
    cause: "{package} needs an NVIDIA GPU, and cannot be built on a Mac."
    fix:
      kind: change-code
      before: "Leave it out of the install, and use the program's option for running without it."
      upstream: "Mark the requirement with `; sys_platform == 'linux'`."

references:
  - https://github.com/Dao-AILab/flash-attention/issues/246
  - https://github.com/Dao-AILab/flash-attention/issues/1421

examples:
  - text: |
      Install fails
      Collecting flash_attn==2.7.4.post1
        Getting requirements to build wheel ... error
      ModuleNotFoundError: No module named 'torch'
    expect: {verdict: isolated, says: ['--no-build-isolation "flash-attn==2.7.4.post1"']}
  - text: |
      Install fails
      Collecting torch-scatter
      Obtaining file:///srv/rasterizer
        Getting requirements to build editable ... error
      ModuleNotFoundError: No module named 'torch'
    expect: {verdict: isolated, says: ["with `--no-build-isolation`"], avoids: [torch-scatter]}
  - text: |
      Install fails
      Collecting torch-scatter
        python setup.py egg_info did not run successfully.
      ModuleNotFoundError: No module named 'torch'
    expect: {verdict: too-early, says: [torch-scatter]}
  - text: |
      Install fails on macOS
      Collecting flash-attn
        Getting requirements to build wheel ... error
      ModuleNotFoundError: No module named 'torch'
    expect: {verdict: mac, avoids: [--no-build-isolation]}
  - text: |
      xformers does not install
      Traceback (most recent call last):
        File "/tmp/pip-install-k2x1/xformers_4f/setup.py", line 23, in <module>
          import torch
      ModuleNotFoundError: No module named 'torch'
    expect: {says: [--no-build-isolation]}
  - text: |
      The extension does not install
            ModuleNotFoundError: No module named 'torch'
      error: subprocess-exited-with-error
    expect: {verdict: isolated, certainty: likely}

counterexamples:
  # The build went well, and the program itself lacks torch.
  - text: |
      The demo does not start
        Getting requirements to build wheel ... done
      Traceback (most recent call last):
        File "/srv/app/demo.py", line 1, in <module>
          import torch
      ModuleNotFoundError: No module named 'torch'
  - text: |
      The sync stops in /Users/me/app
      "mamba-ssm; sys_platform == 'linux'",
      × Failed to build `mamba-ssm==2.2.4`
      ModuleNotFoundError: No module named 'torch'
  - text: |
      The sync stops
      deepspeed = [{ requirement = "torch", match-runtime = true }]
      × Failed to build `deepspeed==0.17.5`
      ModuleNotFoundError: No module named 'torch'
