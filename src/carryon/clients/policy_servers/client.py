"""What the clients share: one deadline for a whole call, and a new connection after any failure."""

import asyncio
import threading
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlsplit

from numpy.typing import NDArray

from carryon.clients.policy_servers import NoAnswerError
from carryon.config.preset import Preset
from carryon.conventions import Bytes
from carryon.errors import CarryOnError

MAX_REPLY_BYTES = 16_000_000
_MAX_QUOTE = 300


class Observation(NamedTuple):
    """A request's content, under the preset's keys and in its order. A history adds a first axis."""

    images: dict[str, Bytes]
    states: dict[str, NDArray[Any]]
    prompt: dict[str, str]


class Client(ABC):
    """Blocking, for one thread at a time. It connects when first asked."""

    SCHEMES: ClassVar[tuple[str, ...]]
    PORT: ClassVar[int]

    def __init__(self, preset: Preset, url: str | None = None, api_key: str = "") -> None:
        self.url = url or f"{self.SCHEMES[0]}://127.0.0.1:{self.PORT}"
        if urlsplit(self.url).scheme not in self.SCHEMES:
            schemes = " or ".join(f"{scheme}://" for scheme in self.SCHEMES)
            raise CarryOnError(f"policy.url: an address of {preset.protocol} starts with {schemes}.")
        self._preset, self._api_key = preset, api_key
        self._name = f"The {preset.protocol} server at {urlsplit(self.url).netloc}"
        self._headers = {"Authorization": f"Api-Key {api_key}"} if api_key else {}
        # Only asyncio's time-out covers connecting, a stuck send and a trickling reply alike. The loop
        # also runs between calls, since a server drops a client that doesn't answer its pings.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def infer(self, observation: Observation, timeout_s: float) -> Any:
        """The reply's actions, unchecked. A late reply goes with its connection, so it answers nothing."""
        try:
            return self._run(asyncio.wait_for(self._exchange(observation), timeout_s))
        except Exception as error:
            self.disconnect()
            if isinstance(error, TimeoutError):
                raise NoAnswerError(f"{self._name} did not answer within {timeout_s:g} s.") from error
            if isinstance(error, OSError):
                raise NoAnswerError(f"{self._name} cannot be reached: {quote(error)}") from error
            if isinstance(error, ValueError | TypeError | LookupError | RecursionError):
                raise CarryOnError(
                    f"{self._name} answered in another protocol ({quote(repr(error))}). Is the preset right?"
                ) from error
            raise

    def disconnect(self) -> None:
        self._run(self._disconnect())

    def close(self) -> None:
        self.disconnect()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _failure(self, message: object) -> CarryOnError:
        return CarryOnError(f"{self._name} failed: {quote(message)}")

    def _contradiction(self, key: str, declared: object) -> CarryOnError:
        return CarryOnError(f"{self._name} declares {quote(declared)}, which the preset's {key} contradicts.")

    @abstractmethod
    async def _exchange(self, observation: Observation) -> Any:
        """Raises an `OSError` where the connection fails."""

    @abstractmethod
    async def _disconnect(self) -> None: ...


def quote(message: object) -> str:
    """A server's words as one printable line. Of a traceback, the end tells most."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(message)[-4 * _MAX_QUOTE :]).split())
    return text if len(text) <= _MAX_QUOTE else f"…{text[-_MAX_QUOTE:]}"
