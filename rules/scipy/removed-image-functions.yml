title: Code uses an image function that SciPy 1.3 removed
family: api-drift
supersedes: [python/api-drift]
match:
  message:
    - "module 'scipy\\.misc' has no attribute '(?P<name>imread|imsave|imresize|imrotate|toimage|fromimage)'"
    - "cannot import name '(?P<name>imread|imsave|imresize|imrotate|toimage|fromimage)' from 'scipy\\.misc'"
  # Earlier releases hide these functions when Pillow is missing.
  installed: {scipy: ">=1.3"}
cause: "{caller} uses `scipy.misc.{name}`, which SciPy removed in 1.3."
detail: "{yours}."
fix:
  kind: change-code
  before: "Use Pillow, which those functions wrapped: `Image.open(path)` or `Image.fromarray(array)`, then `.resize((width, height))`, `.rotate(angle)` or `.save(path)`, and `numpy.asarray(image)` to go back."
  after: "SciPy stretched float arrays to 0–255 by itself, so scale them and convert to `uint8` first."
references:
  - https://docs.scipy.org/doc/scipy-1.0.0/reference/generated/scipy.misc.imresize.html
  - https://github.com/yanx27/EverybodyDanceNow_reproduce_pytorch/issues/62
examples:
  - text: "AttributeError: module 'scipy.misc' has no attribute 'imresize'"
    expect: {kind: change-code, says: [scipy.misc.imresize, Image.fromarray]}
  - text: "ImportError: cannot import name 'imread' from 'scipy.misc' (/env/lib/python3.10/site-packages/scipy/misc/__init__.py)"
    expect: {kind: change-code, says: [Image.open]}
counterexamples:
  - text: "AttributeError: module 'scipy.misc' has no attribute 'imread'\nI use scipy 1.1.0."
  - text: "AttributeError: module 'tools.misc' has no attribute 'imread'"
