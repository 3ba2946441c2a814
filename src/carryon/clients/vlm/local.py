"""A VLM in this process, through transformers. llguidance keeps every token within the schema."""

import time
from typing import Any

import llguidance
import llguidance.hf
import llguidance.numpy
import torch
from transformers import AutoModelForImageTextToText, AutoProcessor

from carryon.clients.vlm.base import Prompt, Vlm
from carryon.config.rig import VlmConfig
from carryon.errors import CarryOnError


class _WithinSchema:
    """A logits processor that leaves only the tokens with which the JSON can go on."""

    def __init__(self, tokenizer: Any, schema: dict[str, Any]) -> None:
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, {"whitespace_flexible": False})
        self._matcher = llguidance.LLMatcher(tokenizer, grammar)
        self._mask = llguidance.numpy.allocate_token_bitmask(1, tokenizer.vocab_size)
        self._started = False

    def __call__(self, tokens: Any, scores: Any) -> Any:
        if self._started:
            self._matcher.consume_token(int(tokens[0, -1]))
        self._started = True
        llguidance.numpy.fill_next_token_bitmask(self._matcher, self._mask)
        logits = scores.float().cpu().numpy()
        llguidance.numpy.apply_token_bitmask_inplace(logits, self._mask)
        return torch.from_numpy(logits).to(scores.device)


class LocalVlm(Vlm):
    def __init__(self, config: VlmConfig) -> None:
        super().__init__(config)
        device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
        try:
            self._processor = AutoProcessor.from_pretrained(config.model)
            self._model = AutoModelForImageTextToText.from_pretrained(config.model, dtype=dtype).to(device)
        except (OSError, ValueError, ImportError) as error:
            raise CarryOnError(f"Cannot load the VLM {config.model}: {str(error).strip()[:300]}") from error
        self._tokenizer = llguidance.hf.from_tokenizer(self._processor.tokenizer)

    def _complete(self, prompt: Prompt) -> str:
        images = [{"type": "image", "image": image} for image in prompt.images]
        messages = [
            {"role": "system", "content": [{"type": "text", "text": prompt.system}]},
            {"role": "user", "content": [*images, {"type": "text", "text": prompt.document}]},
        ]
        inputs = self._processor.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        ).to(self._model.device)
        deadline = time.monotonic() + self.config.timeout_s
        output = self._model.generate(
            **inputs,
            max_new_tokens=self.config.max_tokens,
            max_time=self.config.timeout_s,
            do_sample=False,
            eos_token_id=self._tokenizer.eos_token,
            pad_token_id=self._tokenizer.eos_token,
            logits_processor=[_WithinSchema(self._tokenizer, prompt.schema)],
        )
        length = inputs["input_ids"].shape[1]
        self.usage.prompt_tokens += length
        self.usage.completion_tokens += output.shape[1] - length
        if time.monotonic() > deadline:
            raise CarryOnError(f"The VLM {self.config.model} did not answer in {self.config.timeout_s:g} s.")
        if int(output[0, -1]) != self._tokenizer.eos_token:
            raise self.cut_short()
        return str(self._processor.decode(output[0, length:], skip_special_tokens=True))
