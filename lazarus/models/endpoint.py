"""One request to an OpenAI-compatible endpoint: sent nowhere else, and over by its deadline."""

import asyncio
import os
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from lazarus.errors import EndpointDownError, InputError, ModelError
from lazarus.settings import Settings

if TYPE_CHECKING:
    from openai import APIStatusError, AsyncOpenAI

_PLACEHOLDER_KEY = "unused"  # the SDK insists on a key, even for servers that have none
_CONNECT_SECONDS = 5
_OVERFLOW_SIGNS = ("context_size", "context size", "context_length", "context length")


class RefusedRequestError(ModelError):
    """The endpoint is up, and will not take this request as it stands."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"The language model refused the request: {detail}")
        self.detail = detail.lower()

    @property
    def is_overflow(self) -> bool:
        return any(sign in self.detail for sign in _OVERFLOW_SIGNS)


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str = field(repr=False)
    api_version: str | None
    proxy: bool

    @classmethod
    def of(cls, settings: Settings) -> "Endpoint":
        url = settings.llm_base_url or os.environ.get("OPENAI_BASE_URL") or ""
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise InputError(
                "LAZARUS_LLM_MODEL is set, so LAZARUS_LLM_BASE_URL must be the endpoint's http(s) "
                "address, such as https://api.openai.com/v1, with no password in it."
            )
        key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else None
        # An ambient key goes only to the server that it was set for.
        if url == os.environ.get("OPENAI_BASE_URL") or parts.hostname == "api.openai.com":
            key = key or os.environ.get("OPENAI_API_KEY")
        return cls(url, key or _PLACEHOLDER_KEY, settings.llm_api_version, settings.llm_proxy)

    def post(self, request: dict[str, Any], seconds: float) -> str:
        """The body of the reply to a chat completion request."""
        # The SDK's timeouts are per read, so a dripping reply outlives them; a task can be
        # cancelled outright. It has its own thread because the caller may be inside a loop.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, self._post(request, seconds)).result()

    async def _post(self, request: dict[str, Any], seconds: float) -> str:
        import openai

        try:
            async with self._client() as client, asyncio.timeout(seconds):
                reply = await client.chat.completions.with_raw_response.create(**request)
                return self._without_key(reply.text)
        except TimeoutError:
            raise EndpointDownError("The language model did not reply in time.") from None
        except openai.APIConnectionError as error:
            raise EndpointDownError(_why_unreachable(error)) from None
        except openai.APIStatusError as error:
            raise self._failure(error) from None

    def _failure(self, error: "APIStatusError") -> ModelError:
        refusal = RefusedRequestError(self._without_key(error.response.text)[:400])
        if error.status_code in (400, 413, 422) or refusal.is_overflow:
            return refusal
        # The body is left out: the reply to a bad key often quotes it.
        return EndpointDownError(
            f"The language model endpoint is unavailable (HTTP {error.status_code})."
        )

    def _without_key(self, text: str) -> str:
        # A very short key is a stand-in, and would match ordinary text.
        return text.replace(self.key, "[key]") if len(self.key) >= 8 else text

    def _client(self) -> "AsyncOpenAI":
        import openai

        ambient = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        withheld = ["OpenAI-Organization", "OpenAI-Project"]
        withheld += [line.partition(":")[0].strip() for line in ambient]
        headers: dict[str, Any] = {
            name: openai.omit for name in withheld if name.lower() != "authorization"
        }
        headers["Authorization"] = f"Bearer {self.key}"
        if self.api_version:
            headers["api-key"] = self.key
        return openai.AsyncOpenAI(
            base_url=self.url,
            api_key=self.key,
            # The SDK's own limit of ten minutes would cut a longer deadline short, and send again.
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            default_headers=headers,
            default_query={"api-version": self.api_version} if self.api_version else None,
            http_client=openai.DefaultAsyncHttpxClient(
                trust_env=self.proxy, follow_redirects=False, verify=self._authorities()
            ),
        )

    def _authorities(self) -> ssl.SSLContext | bool:
        """Those that the environment names, which the client drops along with the proxy."""
        file, folder = (os.environ.get(name) or None for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"))
        if not ((file or folder) and self.url.startswith("https")):
            return True
        try:
            return ssl.create_default_context(cafile=file, capath=folder)
        except OSError:
            raise EndpointDownError("SSL_CERT_FILE is not a file of PEM certificates.") from None


def _why_unreachable(error: BaseException | None) -> str:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if not isinstance(error, ssl.SSLCertVerificationError):
        return "The language model endpoint is unreachable."
    return (
        f"The language model endpoint's certificate is not trusted ({error.verify_message}). "
        "For a private certificate authority, set SSL_CERT_FILE."
    )
