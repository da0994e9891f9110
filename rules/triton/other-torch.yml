title: torch's compiler meets another triton than it declares
family: companion-mismatch
analyser: triton
match:
  message:
    - "cannot import name '(?P<name>\\w+)' from 'triton[.']"
    - "No module named '(?P<name>triton\\.[\\w.]+)'"
    - "module 'triton[\\w.]*' has no attribute '(?P<name>\\w+)'"
supersedes: [python/api-drift]

verdicts:
  other-release:
    cause: "torch {torch} is made for triton {triton}, and yours has no {name}."
    fix:
      kind: pin
      before: "To make them match:"
      for:
        windows: {after: "Uninstall any other package called `triton` first."}

references:
  - https://github.com/Comfy-Org/ComfyUI/issues/7106
  - https://github.com/woct0rdho/triton-windows

examples:
  - text: |
      torch.compile fails with torch 2.5.1
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/torch/_inductor/codecache.py", line 196, in get_system
      ImportError: cannot import name 'triton_key' from 'triton.compiler.compiler'
    expect: {pins: [triton==3.1.0]}
  - text: |
      Compiling fails with torch 2.6.0+cu126
      Traceback (most recent call last):
        File "I:\app\Lib\site-packages\torch\_inductor\runtime\hints.py", line 64, in <module>
      ImportError: cannot import name 'AttrsDescriptor' from 'triton.compiler.compiler'
    expect: {says: ['"triton-windows>=3.2,<3.3"']}

counterexamples:
  - text: |
      Import fails with torch 2.6.0
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/bitsandbytes/triton/matmul.py", line 12, in <module>
      ModuleNotFoundError: No module named 'triton.ops'
  - text: |
      torch.compile fails with torch 2.5.1+rocm6.2
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/torch/_inductor/codecache.py", line 196, in get_system
      ImportError: cannot import name 'triton_key' from 'triton.compiler.compiler'
