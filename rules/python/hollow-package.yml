title: What is imported under a library's name is not the library
family: shadowed-module
supersedes: [python/api-drift]
match:
  exception: [AttributeError]
  # Each of these sets `__version__` on import. A half-imported module may not have got that far.
  message: '(?<!initialized )module ''(?P<module>torch|numpy|datasets|transformers|tensorflow)'' has no attribute ''__version__'''
certainty: likely
cause: "What Python imports as {module} is likely not the library, but a folder or file of the same name."
detail: "The library itself has a `__version__`."
evidence: "It fails at {location}."
fix:
  kind: reinstall
  before: "Import it and `print` the module, to see where it comes from. If that is in the project, rename it. If it is in `site-packages`, an install left it incomplete: uninstall the library, delete that folder, install it again and restart Python."

references:
  - https://github.com/huggingface/transformers/issues/7448

examples:
  - text: "AttributeError: module 'torch' has no attribute '__version__'"
    expect: {certainty: likely, says: [rename]}

counterexamples:
  - text: "AttributeError: partially initialized module 'torch' has no attribute '__version__' (most likely due to a circular import)"
  - text: "AttributeError: module 'kettle' has no attribute '__version__'"
