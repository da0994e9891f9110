title: torch.hub imports torchvision's source in place of the installed package
family: shadowed-module
supersedes: [torch/companion-not-loaded]
match:
  text:
    - 'operator torchvision::\w+ does not exist'
    - 'No such operator torchvision::'
  also: 'hub\.(?:load|list|help)\(\W?pytorch/vision|hub[/\\]pytorch_vision_'
  # Then it is the installed one that fails.
  unless: ['-packages[/\\]torchvision[/\\]', 'import torchvision\b']
  title: '(?i)torch|hub|operator|\bnms\b'
certainty: likely
cause: "`torch.hub` likely imports its own download of torchvision, which has no compiled part."
detail: "That copy hides the installed one, so reinstalling does not help."
fix:
  kind: change-code
  before: "Take the model from `torchvision.models` instead of from the hub's `pytorch/vision`."
references:
  - https://github.com/pytorch/pytorch/issues/39444
  - https://github.com/pytorch/pytorch/issues/134947
examples:
  - text: |
      The backbone does not load with torch 2.5.1 and torchvision 0.20.1
      net = torch.hub.load("pytorch/vision", "resnet50")
      RuntimeError: operator torchvision::nms does not exist
    expect: {kind: change-code, says: [torchvision.models], avoids: [force-reinstall]}
counterexamples:
  - text: |
      The detector does not load
      net = torch.hub.load("ultralytics/yolov5", "yolov5s")
      RuntimeError: operator torchvision::nms does not exist
  - text: |
      The backbone does not load
      net = torch.hub.load("pytorch/vision", "resnet50")
      Traceback (most recent call last):
        File "/env/lib/python3.11/site-packages/torchvision/_meta_registrations.py", line 164, in <module>
      RuntimeError: operator torchvision::nms does not exist
