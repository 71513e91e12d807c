"""Ollama's native API: one capped, streamed request at a time, and every way in which it fails."""

import asyncio
from collections.abc import Sequence
from typing import Any, TypeVar

import httpx
import msgspec
from msgspec import Struct

from paramemd.errors import Problem
from paramemd.settings import Settings

CONTEXT_TOKENS = 2048
_CONNECT_SECONDS = 5
_LISTING_SECONDS = 10
_LARGEST_BODY = 4 << 20

T = TypeVar("T")


class ModelFault(Problem):
    """`absent` means that no question can be answered. Otherwise only this answer failed."""

    def __init__(self, message: str, *, absent: bool = False) -> None:
        super().__init__(message)
        self.absent = absent


class Message(Struct, frozen=True):
    role: str = "assistant"
    content: str = ""


class Token(Struct, frozen=True):
    token: str
    logprob: float
    top_logprobs: "list[Token] | None" = None


class Reply(Struct, frozen=True):
    text: str
    openings: list[Token]
    """The likeliest first tokens. An older server leaves them out."""
    finished: bool
    """False if the output cap ended it."""


class _Chunk(Struct):
    message: Message = Message()
    logprobs: list[Token] | None = None
    done: bool = False
    done_reason: str = ""
    error: str = ""
    prompt_eval_count: int = 0
    eval_count: int = 0


class _Model(Struct):
    name: str
    digest: str
    remote_host: str = ""


class _Listing(Struct):
    models: list[_Model] | None


class Client:
    def __init__(self, settings: Settings) -> None:
        self.calls = self.tokens_in = self.tokens_out = 0
        self._settings = settings
        self._url = settings.ollama_url.rstrip("/").removesuffix("/v1").removesuffix("/api")
        self._slots = asyncio.Semaphore(settings.ollama_parallel)
        # trust_env would send notes through whatever HTTP_PROXY names.
        self._http = httpx.AsyncClient(trust_env=False, timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS))

    async def identify(self) -> str:
        """The digest of the model's weights. Nothing is loaded or generated."""
        model = self._settings.model
        try:
            body = await self._request("GET", "/api/tags", min(_LISTING_SECONDS, self._settings.ollama_timeout))
            listed = self._decode(body, _Listing).models or []
        except ModelFault as fault:
            raise self._unreachable() from fault
        found = next((one for one in listed if one.name.lower() in (model.lower(), f"{model.lower()}:latest")), None)
        remote = model.lower().endswith((":cloud", "-cloud")) or (found and found.remote_host)
        if remote and not self._settings.allow_cloud_model:
            advice = "Set PARA_MODEL to a local one, or PARA_ALLOW_CLOUD_MODEL=true"
            raise ModelFault(f"{model} is a cloud model, so notes would leave this machine. {advice}.", absent=True)
        if not found:
            raise self._not_pulled()
        return found.digest

    async def chat(self, messages: Sequence[Message], most_tokens: int, *, logprobs: bool = False) -> Reply:
        request = {
            "model": self._settings.model,
            "messages": msgspec.to_builtins(messages),
            "stream": True,
            # Or a thinking model spends the output cap on thought, and a long prompt is cut without a word.
            "think": False,
            "truncate": False,
            "options": {"num_ctx": CONTEXT_TOKENS, "num_predict": most_tokens, "temperature": 0, "repeat_penalty": 1},
            **({"logprobs": True, "top_logprobs": 20} if logprobs else {}),
        }
        async with self._slots:
            self.calls += 1
            body = await self._request("POST", "/api/chat", self._settings.ollama_timeout, request)
        chunks = [self._decode(line, _Chunk) for line in body.splitlines() if line.strip()]
        if error := next((chunk.error for chunk in chunks if chunk.error), ""):
            raise self._failure(error, "an error")
        if not chunks or not chunks[-1].done:
            raise self._cut_off()
        self.tokens_in += chunks[-1].prompt_eval_count
        self.tokens_out += chunks[-1].eval_count
        first = next((chunk.logprobs[0] for chunk in chunks if chunk.logprobs), None)
        return Reply(
            text="".join(chunk.message.content for chunk in chunks),
            openings=(first and first.top_logprobs) or [],
            finished=chunks[-1].done_reason != "length",
        )

    async def close(self) -> None:
        await self._http.aclose()

    def nonsense(self) -> ModelFault:
        return ModelFault(
            f"{self._settings.model} gave an answer that makes no sense. If it goes on, change PARA_MODEL."
        )

    async def _request(self, method: str, path: str, seconds: float, json: dict[str, Any] | None = None) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(seconds), self._http.stream(method, self._url + path, json=json) as response:
                async for part in response.aiter_bytes():
                    body += part
                    if len(body) > _LARGEST_BODY:
                        raise self.nonsense()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
            raise self._unreachable() from error
        except httpx.HTTPError as error:
            raise self._cut_off() from error
        except TimeoutError as error:
            advice = "Raise PARA_OLLAMA_TIMEOUT, or set PARA_MODEL to a smaller model"
            raise ModelFault(f"{self._settings.model} did not answer within {seconds:g} s. {advice}.") from error
        if response.status_code == 404:
            raise self._not_pulled()
        if response.status_code in (401, 403, 502, 503, 504):
            raise self._unreachable()
        if response.status_code != 200:
            raise self._failure(body.decode(errors="replace"), f"HTTP {response.status_code}")
        return bytes(body)

    def _decode(self, data: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(data, type=kind)
        except ValueError:
            raise self.nonsense() from None

    def _failure(self, error: str, what: str) -> ModelFault:
        """Ollama's own words are not passed on, since they can quote the prompt."""
        model = self._settings.model
        if "requires more system memory" in error:
            return ModelFault(f"{model} does not fit in memory. Set PARA_MODEL to a smaller model.", absent=True)
        return ModelFault(f"Ollama answered with {what} for {model}. If it goes on, see Ollama's own log.")

    def _unreachable(self) -> ModelFault:
        host = self._url.partition("://")[2].rpartition("@")[2]
        return ModelFault(f"Ollama does not answer at {host}. Run `ollama serve`, or set PARA_OLLAMA_URL.", absent=True)

    def _not_pulled(self) -> ModelFault:
        model = self._settings.model
        return ModelFault(f"Ollama does not have {model}. Run `ollama pull {model}`, or set PARA_MODEL.", absent=True)

    def _cut_off(self) -> ModelFault:
        return ModelFault("Ollama's answer was cut off. If it goes on, see Ollama's own log.")
