"""Finds objects by their names with SAM 3, which looks at a picture once and is then asked name by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from carryon.config.segmenter import SegmenterConfig

from .detection import Detection, Look, above
from .pretrained import load, load_model, mask_from, pixel_values, torch

_STATISTICS = (0.5, 0.5, 0.5), (0.5, 0.5, 0.5)
_TOKENS = 32


class ConceptDetector:
    def __init__(self, prompts: Mapping[str, str], config: SegmenterConfig) -> None:
        self._threshold = config.text_threshold
        self._model = model = load_model("Sam3Model", config.models.sam3, config.device)
        self._side = model.config.vision_config.backbone_config.image_size
        self._tokenizer = load("AutoTokenizer", config.models.sam3)
        self._questions = self._own = {name: self._question(prompt) for name, prompt in prompts.items()}

    def ask_also(self, names: Sequence[str]) -> None:
        self._questions = self._own | {name: self._question(name) for name in names}

    def _question(self, prompt: str) -> dict[str, Any]:
        text = self._tokenizer(
            prompt,
            return_tensors="pt",
            padding="max_length",
            max_length=_TOKENS,
            truncation=True,
            split_special_tokens=True,
        ).to(self._model.device)
        with torch.inference_mode():
            embeds = self._model.get_text_features(text.input_ids, text.attention_mask, return_dict=True)
        return {"text_embeds": embeds, "attention_mask": text.attention_mask}

    def detect(self, look: Look) -> list[Detection]:
        rgb, model, found = look.surface.frame.rgb, self._model, []
        with torch.inference_mode():
            seen = model.get_vision_features(pixel_values([rgb], self._side, model.device, _STATISTICS))
            for name, question in self._questions.items():
                output = model(vision_embeds=seen, **question)
                scores = output.pred_logits[0].sigmoid() * output.presence_logits[0].sigmoid()
                if (score := float(scores.max())) >= self._threshold:
                    mask = mask_from(output.pred_masks[0, scores.argmax()], rgb.shape[:2])
                    found.append(Detection(name, above(score, self._threshold), mask))
        return found
