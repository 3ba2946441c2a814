"""A VLM behind any OpenAI-compatible server: vLLM, Ollama, llama.cpp."""

import json
from typing import Any

import httpx
from pydantic import BaseModel

from carryon.clients.pictures import encode_picture
from carryon.clients.vlm.base import BadAnswerError, Prompt, Vlm
from carryon.config.rig import VlmConfig, secret
from carryon.errors import CarryOnError

_JSON = {"Content-Type": "application/json"}


class _Choice(BaseModel):
    message: dict[str, Any] | None = None
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] | None = None
    usage: dict[str, Any] | None = None


class ServerVlm(Vlm):
    def __init__(self, config: VlmConfig) -> None:
        super().__init__(config)
        key = secret(config.api_key_env)
        self._client = httpx.Client(
            base_url=config.url or "",
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=config.timeout_s,
            follow_redirects=True,
        )

    def _complete(self, prompt: Prompt) -> str:
        content: list[Any] = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{encode_picture(image)}"}}
            for image in prompt.images
        ]
        request = {
            "model": self.config.model,
            "messages": [
                {"role": "system", "content": [{"type": "text", "text": prompt.system}]},
                {"role": "user", "content": [*content, {"type": "text", "text": prompt.document}]},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": prompt.schema},
            },
            "max_tokens": self.config.max_tokens,
            "temperature": 0,
        }
        server = f"The VLM server at {self.config.url}"
        try:
            response = self._client.post("chat/completions", content=json.dumps(request), headers=_JSON)
        except httpx.TimeoutException as error:
            raise CarryOnError(f"{server} did not answer in {self.config.timeout_s:g} s.") from error
        except httpx.HTTPError as error:
            raise CarryOnError(f"{server} failed: {error}") from error
        if not response.is_success:
            raise CarryOnError(f"{server} failed: {response.status_code} {response.text[:300]}")
        try:
            completion = _Completion.model_validate_json(response.content)
        except ValueError as error:
            raise CarryOnError(
                f"{server} doesn't speak the OpenAI API. Its URL usually ends in /v1."
            ) from error
        usage = completion.usage or {}
        self.usage.prompt_tokens += usage.get("prompt_tokens") or 0
        self.usage.completion_tokens += usage.get("completion_tokens") or 0
        if not completion.choices or (message := completion.choices[0].message) is None:
            raise BadAnswerError("The answer is empty.")
        if completion.choices[0].finish_reason == "length":
            raise self.cut_short()
        return str(message.get("content") or "")
