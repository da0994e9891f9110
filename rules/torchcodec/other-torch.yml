title: torchcodec is built for another torch
family: companion-mismatch
analyser: torchcodec
match:
  text:
    - 'Could not load libtorchcodec(?:.{1,900}?The PyTorch version \((?P<torch>\d[\w.+]{2,40})\))?'
    - 'libtorchcodec\w*\.so: undefined symbol: (?:_ZN[K]?(?:3c10|2at|5torch)|torch_|aoti_)'
supersedes: [torch/undefined-symbol]

verdicts:
  other-release:
    cause: "Your torchcodec is built for another torch than {series}."
    detail:
      - "{yours}."
      - "It declares no torch version, so pip does not match the two."
    fix: {kind: pin, before: "These releases are for torch {series}:"}

references:
  - https://github.com/meta-pytorch/torchcodec#installing-torchcodec
  - https://github.com/ace-step/ACE-Step-1.5/issues/1018

examples:
  - text: |
      Cannot read audio
      RuntimeError: Could not load libtorchcodec. Likely causes:
                1. FFmpeg is not properly installed in your environment. We support
                   versions 4, 5, 6, 7, and 8.
                2. The PyTorch version (2.8.0+cu128) is not compatible with
                   this version of TorchCodec.
      FFmpeg version 7: libavutil.so.59: cannot open shared object file: No such file or directory
      FFmpeg version 6: /env/lib/python3.12/site-packages/torchcodec/libtorchcodec_core6.so: undefined symbol: _ZN3c1013MessageLogger6streamB5cxx11Ev
    expect: {kind: pin, says: ['"torchcodec>=0.6,<0.8"']}
  - text: |
      Cannot read video with torch 2.12.0 and torchcodec 0.10.0
      RuntimeError: Could not load libtorchcodec. Likely causes:
    expect: {says: ['"torchcodec>=0.12"']}

counterexamples:
  - text: |
      Cannot read video with torch 2.7.1 and torchcodec 0.4.0
      RuntimeError: Could not load libtorchcodec. Likely causes:
  - text: |
      Cannot read video with torch 2.7.1
      RuntimeError: Could not load libtorchcodec. Likely causes:
