title: The compiled part of torchvision, torchaudio, torchtext or xformers does not load
family: companion-mismatch
analyser: companion-load
supersedes: [torch/extension-needs-split-library]
match:
  message:
    - '\[WinError 127\]'
    - 'libtorch_cuda(?:_cpp|_cu)?\.so: cannot open shared object file'
  text:
    - 'operator (?P<package>torchvision)::\w+ does not exist'
    - 'Could not find the operator (?P<package>torchvision)::'
    - 'No such operator (?P<package>torchvision|torchaudio|torchtext|xformers)::'
    - "'_OpNamespace' '(?P<package>torchvision)' object has no attribute '(?:nms|roi_align|deform_conv2d|_cuda_version)'"
    - "partially initialized module '(?P<package>torchvision)'(?: from '[^']{1,300}')? has no attribute 'extension'"
    - "(?P<custom_ops>Couldn't load custom C\\+\\+ ops)"
    - "(?:Could not load this library:|Could not find module) '?[^']{0,200}?[/\\\\](?:lib|_)(?P<package>torchaudio|torchtext)(?:\\.abi3)?\\.(?:so|pyd)"
    - "No operator found for .{1,900}?(?P<package>xFormers) wasn't buil[dt] with CUDA support"
    - "(?i)(?P<package>xFormers) (?:wasn't buil[dt] with CUDA support|can't load C\\+\\+/CUDA extensions)"
  # A missing symbol or CUDA library names the cause more exactly.
  unless: ['(?:Error: |dlopen\()\S+ (?:undefined symbol|0x\w+\): Symbol not found): _+Z', 'lib(?:cudart|cublas|nvrtc)\.so[.\d]*: cannot open']
  title: '(?i)torch|xformers|memory.efficient|C\+\+|operator|\bnms\b'

verdicts:
  other-release:
    cause: "{own} is built for torch {built_for}, and its compiled part does not load with yours."
    detail: &detail
      - "{yours}."
      - "The traceback shows the two in {apart} `site-packages` folders."
    fix: {kind: pin, before: "To make them match:"}
  likely-other-release:
    certainty: likely
    cause: &likely "{package} was likely built for another torch, so its compiled part does not load."
    detail: *detail
    fix:
      kind: pin
      before: "These belong together:"
      after: "If you already have that release, it is another build of it: add `--force-reinstall --no-deps`."
  other-build:
    certainty: likely
    cause: "{own} is the right release for your torch, but likely another build: CPU against CUDA, or conda against pip."
    detail: *detail
    fix:
      kind: reinstall
      before: "Install it again from where torch came:"
      commands: python -m pip install --force-reinstall --no-deps {wheel}
      for:
        conda: {after: "If conda installed torch, uninstall {package} with pip and take it from torch's channel instead."}
  no-pair:
    cause: "{own} is built for torch {built_for}, and its compiled part does not load with yours."
    detail: *detail
    fix: &from-source
      kind: rebuild
      before: "No published wheel is known to fit. Build {package} against the torch in use, from a checkout of its source:"
      commands: python -m pip install --no-build-isolation --no-deps --force-reinstall .
  custom-torch:
    certainty: likely
    cause: "{package} was likely not built for your torch, which is a nightly, vendor or source build."
    detail: *detail
    fix:
      <<: *from-source
      before: "Take {package} from the same place as torch, or build it from a checkout of its source:"
  no-mac-build:
    cause: "xformers' attention kernels need CUDA, which a Mac does not have."
    fix:
      kind: reinstall
      before: "Most programs fall back to torch's own attention without it:"
      commands: python -m pip uninstall -y xformers
  unknown-versions:
    certainty: likely
    cause: *likely
    detail:
      - "{own} needs torch {built_for}."
      - "The traceback shows the two in {apart} `site-packages` folders."
    fix:
      kind: ask
      before: "Both must be one pair of releases, from one index. Reply with what this prints, and this comment will name the pin:"
      commands: python -m pip show torch {package}

references:
  - https://github.com/vladmandic/sdnext/issues/3531
  - https://github.com/pytorch/vision/issues/7585
  - https://github.com/pytorch/torchchat/issues/1158
  - https://github.com/modelscope/FunASR/issues/1542
  - https://github.com/yangjianxin1/Firefly/issues/258

examples:
  - text: |
      The import fails with torch 2.2.1
      ValueError: Could not find the operator torchvision::nms. Please make sure you have already registered the operator
    expect: {verdict: likely-other-release, pins: [torchvision==0.17.1]}
  - text: |
      Start-up fails
      RuntimeError: operator torchvision::nms does not exist
      torch        2.4.0+cu121
      torchaudio   2.5.1+cu124
      torchvision  0.20.1+cu124
    expect:
      verdict: other-release
      certainty: certain
      pins: [torchvision==0.19.0, torchaudio==2.4.0]
      says: [whl/cu121]
  - text: |
      Cannot import the trainer with torch 2.6.0
      RuntimeError: Failed to import transformers.trainer because of the following error (look up to see its traceback):
      partially initialized module 'torchvision' has no attribute 'extension' (most likely due to a circular import)
    expect: {verdict: likely-other-release, pins: [torchvision==0.21.0]}
  # vllm needs the torch that torchvision does.
  - text: |
      Server does not start
      RuntimeError: operator torchvision::nms does not exist
      ModuleNotFoundError: Could not import module 'ProcessorMixin'. Are this object's requirements defined correctly?
      [pip3] torch==2.5.1
      [pip3] torchvision==0.19.0
      vLLM Version: 0.6.1
    expect: {pins: [torch==2.4.0]}
  - text: |
      Detection stops
      RuntimeError: Couldn't load custom C++ ops. This can happen if your PyTorch and torchvision versions are incompatible
      torch==1.13.0+cpu
      torchvision==0.14.0+cu117
    expect: {verdict: other-build, says: ['--no-deps "torchvision==0.14.0" --index-url https://download.pytorch.org/whl/cpu']}
  - text: |
      No audio with torch 2.2.2+cu121
      Traceback (most recent call last):
        File "C:\Users\me\AppData\Roaming\Python\Python310\site-packages\torchaudio\_extension.py", line 51, in _load_lib
        File "C:\envs\nlp\lib\site-packages\torch\_ops.py", line 933, in load_library
        File "C:\envs\nlp\lib\ctypes\__init__.py", line 374, in __init__
      OSError: [WinError 127] The specified procedure could not be found
    expect: {pins: [torchaudio==2.2.2], says: [different `site-packages`]}
  - text: |
      Import fails with torch 2.6.0 and torchtext 0.18.0
      OSError: Could not load this library: /env/lib/python3.11/site-packages/torchtext/lib/libtorchtext.so
    expect: {pins: [torch==2.3.1, torchtext==0.18.0]}
  - text: |
      Import fails with torch 2.9.0 and torchtext 0.18.0
      OSError: Could not load this library: /env/lib/python3.13/site-packages/torchtext/lib/libtorchtext.so
    expect: {verdict: no-pair, kind: rebuild}
  - text: |
      Import fails
      PyTorch version: 2.5.0a0+872d972e41.nv24.08
      RuntimeError: operator torchvision::nms does not exist
    expect: {verdict: custom-torch, kind: rebuild}
  - text: |
      Generation fails on my MacBook
      NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:
           query       : shape=(1, 2, 1, 40) (torch.float32)
           key         : shape=(1, 2, 1, 40) (torch.float32)
           value       : shape=(1, 2, 1, 40) (torch.float32)
      `cutlassF` is not supported because:
          xFormers wasn't build with CUDA support
    expect: {verdict: no-mac-build, says: [uninstall -y xformers]}
  - text: "RuntimeError: No such operator torchvision::nms"
    expect: {verdict: unknown-versions, kind: ask, says: [pip show torch torchvision]}
  # No torchvision for this torch runs on this Python. That is no reason to jump to the newest pair.
  - text: "RuntimeError: Couldn't load custom C++ ops.\nPython 3.11, torch 1.13.1"
    expect: {verdict: unknown-versions, pins: []}

counterexamples:
  - text: "RuntimeError: operator mylib::nms does not exist"
  - text: "OSError: [WinError 127] The specified procedure could not be found"
  - text: |
      Wrong shapes
      NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:
      `cutlassF` is not supported because:
          device=cpu (supported: {'cuda'})
  - text: |
      The gallery is empty
      WARNING[XFORMERS]: xFormers can't load C++/CUDA extensions. xFormers was built for:
