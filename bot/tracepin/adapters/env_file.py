"""A file of settings that `--env-file`, a POSIX shell and Compose all read alike."""

from __future__ import annotations

import io
import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream

from tracepin.adapters.errors import InputError

_PREFIX = "TRACEPIN_"


class EnvFileError(InputError):
    """The message holds nothing of the file's content."""


def read_env_file(path: Path) -> dict[str, str]:
    """Only tracepin's own variables: the file may be shared with other programs."""
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise EnvFileError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise EnvFileError(f"cannot read {path}: it is not UTF-8 text") from None
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if (
            binding.error
            or "\0" in binding.original.string
            or (binding.key and binding.value is None)
        ):
            # A binding starts at the blank lines before it.
            blanks = binding.original.string.removesuffix(binding.original.string.lstrip())
            line = binding.original.line + blanks.count("\n")
            raise EnvFileError(f"{path}, line {line}: expected NAME=value")
        if binding.key and binding.key.startswith(_PREFIX):
            values[binding.key] = binding.value or ""
    return values


def check_creatable(path: Path) -> None:
    create_env_file(path, {})
    path.unlink()


def create_env_file(path: Path, values: Mapping[str, str]) -> None:
    """Readable by its owner alone from the first byte. Never replaces a file or follows a link."""
    one_line = {name: value.replace("\n", "\\n") for name, value in values.items()}
    text = "".join(f"{name}={shlex.quote(value)}\n" for name, value in one_line.items())
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise EnvFileError(f"{path} exists, and may hold another App's key") from None
    except OSError as error:
        raise EnvFileError(f"cannot create {path}: {error.strerror}") from None
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        path.unlink()
        raise EnvFileError(f"cannot write {path}: {error.strerror}") from None
