"""A VLM behind any OpenAI-compatible server: vLLM, Ollama, llama.cpp."""

from typing import Any

import openai

from carryon.clients.pictures import encode_picture
from carryon.clients.vlm.base import BadAnswerError, Prompt, Vlm
from carryon.config.rig import VlmConfig, secret
from carryon.errors import CarryOnError


class ServerVlm(Vlm):
    def __init__(self, config: VlmConfig) -> None:
        super().__init__(config)
        # Left without a key, the client would send OPENAI_API_KEY to this server.
        key = secret(config.api_key_env) or "none"
        self._client = openai.OpenAI(
            base_url=config.url, api_key=key, timeout=config.timeout_s, max_retries=0
        )

    def _complete(self, prompt: Prompt) -> str:
        content: list[Any] = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{encode_picture(image)}"}}
            for image in prompt.images
        ]
        server = f"The VLM server at {self.config.url}"
        try:
            response = self._client.chat.completions.create(
                model=self.config.model,
                messages=[
                    {"role": "system", "content": [{"type": "text", "text": prompt.system}]},
                    {"role": "user", "content": [*content, {"type": "text", "text": prompt.document}]},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "answer", "schema": prompt.schema},
                },
                max_tokens=self.config.max_tokens,
                temperature=0,
            )
        except openai.APITimeoutError as error:
            raise CarryOnError(f"{server} did not answer in {self.config.timeout_s:g} s.") from error
        except (openai.APIError, ValueError) as error:
            raise CarryOnError(f"{server} failed: {str(error)[:300]}") from error
        if not isinstance(response, openai.types.chat.ChatCompletion):
            raise CarryOnError(f"{server} doesn't speak the OpenAI API. Its URL usually ends in /v1.")
        if response.usage:
            self.usage.prompt_tokens += response.usage.prompt_tokens or 0
            self.usage.completion_tokens += response.usage.completion_tokens or 0
        if not response.choices or not response.choices[0].message:
            raise BadAnswerError("The answer is empty.")
        if response.choices[0].finish_reason == "length":
            raise self.cut_short()
        return response.choices[0].message.content or ""
