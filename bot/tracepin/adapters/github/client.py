"""gidgethub's client, made safe against the cases in which it doubles or loses a write."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import gidgethub
from gidgethub.aiohttp import GitHubAPI

from tracepin.app.ports import GoneError, RefusedError, UnavailableError, UncertainError

API_VERSION = "2022-11-28"
USER_AGENT = "tracepin"

# Well over the 10 s after which GitHub gives a request up.
_TIMEOUT = aiohttp.ClientTimeout(total=30)
_SECONDARY_LIMIT_SECONDS = 60


class MovedError(UnavailableError):
    def __init__(self, location: str) -> None:
        super().__init__("GitHub answered with a redirect")
        self.location = location


class UnauthorisedError(UnavailableError):
    """The token has expired or was revoked."""


class RateLimitedError(UnavailableError):
    def __init__(self, message: str, *, wait_seconds: float, is_guess: bool = False) -> None:
        super().__init__(message, wait_seconds=wait_seconds)
        self.is_guess = is_guess
        """GitHub did not say how long."""


def open_session(*middlewares: aiohttp.ClientMiddlewareType) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        headers={"X-GitHub-Api-Version": API_VERSION}, timeout=_TIMEOUT, middlewares=middlewares
    )


class Client(GitHubAPI):
    async def _request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes = b""
    ) -> tuple[int, Mapping[str, str], bytes]:
        if not url.startswith(f"{self.base_url.rstrip('/')}/"):
            # gidgethub would send the token wherever a `Link` header points.
            raise RefusedError("GitHub linked to an address outside TRACEPIN_GITHUB_API_URL")
        # aiohttp follows a 301 on a POST with a GET, which looks like success and posts nothing.
        async with self._session.request(
            method, url, headers=headers, data=body, allow_redirects=False
        ) as response:
            return response.status, response.headers, await response.read()


@contextmanager
def github_errors() -> Iterator[None]:
    """Sorts whatever a call raises into "try again" and "do not"."""
    try:
        yield
    except gidgethub.HTTPException as error:
        raise _classified(error) from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise UncertainError(f"GitHub did not answer ({type(error).__name__})") from error
    except (ValueError, gidgethub.GitHubException) as error:
        # gidgethub's way of reporting a proxy's status 520, or an error page labelled as JSON.
        raise UncertainError("GitHub's answer could not be read") from error


def _classified(error: gidgethub.HTTPException) -> RefusedError | UnavailableError:
    status, headers = error.status_code, error.headers or {}
    message = f"GitHub answered {status.value} {status.phrase}"
    if isinstance(error, gidgethub.RedirectionException):
        return MovedError(headers.get("location", ""))
    if status is HTTPStatus.UNAUTHORIZED:
        return UnauthorisedError(message)
    if status in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        wait = rate_limit_wait(status, str(error), headers)
        if wait is not None:
            message, is_guess = f"{message}: rate limited", _stated_wait(headers) is None
            return RateLimitedError(message, wait_seconds=wait, is_guess=is_guess)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status is HTTPStatus.REQUEST_TIMEOUT:
        return UncertainError(message)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return GoneError(message)
    if needed := headers.get("x-accepted-github-permissions"):
        message += f"; the call needs the permission {needed}"
    return RefusedError(message)


def rate_limit_wait(status: int, message: str, headers: Mapping[str, str]) -> float | None:
    """For a 403 or 429: the seconds to wait, or None when it is no rate limit."""
    if (stated := _stated_wait(headers)) is not None:
        return stated
    is_limit = status == HTTPStatus.TOO_MANY_REQUESTS or any(
        words in message.lower() for words in ("rate limit", "abuse detection")
    )
    return _SECONDARY_LIMIT_SECONDS if is_limit else None


def _stated_wait(headers: Mapping[str, str]) -> float | None:
    if (retry_after := headers.get("retry-after", "")).isdecimal():
        return int(retry_after)
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 1)
    return None
