title: Code counts cached tokens in a way that transformers removed
family: transformers-cache
supersedes: [transformers/missing-cache-member, python/api-drift]
match:
  exception: [AttributeError]
  message:
    - '\b\w{0,40}(?:Dynamic|Static|Hybrid|EncoderDecoder|Sink|Offloaded|Quantized)\w{0,20}Cache\w{0,40}[''"`]? (?:object )?has no attribute [''"`]?(?P<attribute>_?seen_tokens|get_usable_length)\b'
    # Only a subclass of transformers' caches expects to inherit this one.
    - '\wCache[''"`]? (?:object )?has no attribute [''"`]?(?P<attribute>_seen_tokens)\b'
  installed: {transformers: ">=4.54.0.dev0"}
cause: "{caller} uses a cache's {attribute}, which transformers removed in 4.54."
detail: "{yours}."
evidence: "It fails at {location}."
fix:
  # `seen_tokens` is deprecated from 4.39, but gives the right count for as long as it exists.
  require: ["transformers>=4.36,<4.54"]
  upstream: "For a `DynamicCache`, `cache.get_seq_length()` gives the same number in old and new releases. Until the code uses it, require `transformers<4.54`."

references:
  - https://github.com/huggingface/transformers/blob/v4.53.3/src/transformers/cache_utils.py

examples:
  - text: "AttributeError: 'DynamicCache' object has no attribute 'get_usable_length'. Did you mean: 'get_seq_length'?"
    expect: {pins: [transformers==4.53.3], says: [get_seq_length]}
  - text: "AttributeError: 'RollingCache' object has no attribute '_seen_tokens'"
    expect: {pins: [transformers==4.53.3]}

counterexamples:
  - text: "AttributeError: 'TokenCache' object has no attribute 'seen_tokens'"
