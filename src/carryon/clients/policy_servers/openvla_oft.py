"""OpenVLA-OFT's protocol: JSON, with arrays in base64, posted to `/act`."""

from typing import Any

import httpx
import json_numpy

from carryon.clients.policy_servers.client import MAX_REPLY_BYTES, Client, Observation


class OpenVlaOftClient(Client):
    SCHEMES = "http", "https"
    PORT = 8777

    _http: httpx.AsyncClient | None = None

    async def _exchange(self, observation: Observation) -> Any:
        images, states, prompt = observation
        body = await self._post(json_numpy.dumps({**images, **states, **prompt, **self._preset.constants}))
        if (actions := json_numpy.loads(body)) == "error":
            raise self._failure("it says only 'error'. Its log has the cause, often a key that it misses.")
        return actions

    async def _post(self, content: str) -> bytes:
        if self._http is None:
            headers = self._headers | {"Content-Type": "application/json"}
            limits = httpx.Limits(keepalive_expiry=2)  # well before the server closes it, after 5 s
            self._http = httpx.AsyncClient(headers=headers, limits=limits, timeout=None, trust_env=False)
        url, body = httpx.URL(self.url), bytearray()
        if url.path == "/":
            url = url.copy_with(path="/act")
        try:
            async with self._http.stream("POST", url, content=content) as response:
                async for part in response.aiter_bytes():
                    body += part
                    if len(body) > MAX_REPLY_BYTES:
                        raise self._failure(f"its reply has over {MAX_REPLY_BYTES:,} bytes.")
        except httpx.RequestError as error:
            raise ConnectionError(str(error) or type(error).__name__) from error
        if not response.is_success:
            raise self._failure(f"HTTP {response.status_code} {body[:200].decode(errors='replace')}")
        return bytes(body)

    async def _disconnect(self) -> None:
        if http := self._http:
            self._http = None
            await http.aclose()
