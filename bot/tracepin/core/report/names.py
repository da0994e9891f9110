"""What people and programs call a package, and how they write its version."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

VERSION = (
    r"\d{1,4}(?:\.\d{1,6}){1,5}(?:[.-]?(?:a|b|rc|post|dev)\d{1,12}){0,2}"
    r"(?:\+[A-Za-z\d]{1,40}(?:[._][A-Za-z\d]{1,40}){0,5})?"
)
NAME = r"[A-Za-z][A-Za-z\d_.-]{0,60}"

# In running text only these are taken for packages: "Ubuntu 22.04" has the same shape.
_WELL_KNOWN = frozenset(
    """
    accelerate apex auto-gptq autoawq bitsandbytes causal-conv1d datasets deepspeed detectron2
    diffusers einops exllamav2 flash-attn flashinfer-python gradio huggingface-hub jax jaxlib keras
    lightning mamba-ssm mmcv mmcv-full mmdet mmengine numba numpy onnx onnxruntime opencv-python
    optimum pandas peft pillow protobuf pydantic python pytorch-lightning pytorch3d safetensors
    scikit-learn scipy sentence-transformers setuptools sglang spconv tensorflow timm tokenizers
    torch torch-cluster torch-geometric torch-scatter torch-sparse torch-spline-conv torchaudio
    torchcodec torchdata torchtext torchvision transformer-engine transformers triton trl unsloth
    pyarrow vllm xformers
    """.split()  # noqa: SIM905
)
_ALIASES = {
    "cpython": "python",
    "flash-attention": "flash-attn",
    "flashattention": "flash-attn",
    "flashinfer": "flashinfer-python",
    "mmdetection": "mmdet",
    "np": "numpy",
    "pd": "pandas",
    "pil": "pillow",
    "py": "python",
    "python3": "python",
    "pytorch": "torch",
    "sklearn": "scikit-learn",
    "torch-audio": "torchaudio",
    "torch-vision": "torchvision",
}
_SPELLINGS = sorted(_WELL_KNOWN | _ALIASES.keys())
_PARTS = frozenset(re.findall(r"[a-z]{2,}", " ".join(_SPELLINGS)))
# `torchv2.1` and `pythonversion` have an ending glued on.
_STEM = re.compile(r"(([a-z]{2,}?)(?:v|ver|version)?)(?![a-z])")
_LONGEST_NAME = 32
_SHORTEST_MISSPELLING = 6


@lru_cache(maxsize=4096)
def distribution(name: str) -> str:
    """The canonical name for one that a tool printed. conda calls torch `pytorch`."""
    canonical = canonicalize_name(name)
    return "torch" if canonical == "pytorch" else canonical


@lru_cache(maxsize=4096)
def well_known(name: str, *, misspelt: bool = False) -> str | None:
    """The package that a person means by `name`, if it is one that reports often name."""
    canonical: str = canonicalize_name(name.replace(" ", "-"))
    if misspelt and canonical not in _SPELLINGS and len(canonical) >= _SHORTEST_MISSPELLING:
        canonical = next((known for known in _SPELLINGS if _is_typo(canonical, known)), canonical)
    return _ALIASES.get(canonical) or (canonical if canonical in _WELL_KNOWN else None)


@lru_cache(maxsize=4096)
def may_name_a_package(word: str) -> bool:
    """Whether a lower-case word holds a well-known name, a part of one, or one misspelt."""
    stems = chain.from_iterable(_STEM.findall(word[:_LONGEST_NAME]))
    return any(stem in _PARTS or well_known(stem, misspelt=True) for stem in stems)


def _is_typo(word: str, known: str) -> bool:
    return len(known) >= _SHORTEST_MISSPELLING and is_one_slip_from(word, known)


def is_one_slip_from(word: str, known: str) -> bool:
    """One letter added, dropped, changed or swapped."""
    # Another first letter makes another name: ipython, ctransformers.
    if word[:1] != known[:1] or abs(len(word) - len(known)) > 1:
        return False
    matched = sum(block.size for block in SequenceMatcher(None, word, known).get_matching_blocks())
    return max(len(word), len(known)) - matched <= 1


@lru_cache(maxsize=4096)
def version_of(text: str) -> Version | None:
    try:
        return Version(text.removesuffix(".whl"))
    except InvalidVersion:
        return None
