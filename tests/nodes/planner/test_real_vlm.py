"""SmolVLM-256M, which is too small to plan, and so tests what follows a bad answer."""

import sys
from pathlib import Path
from typing import Literal

import pytest
from PIL import Image
from pydantic import BaseModel
from support.model_servers import model_server
from support.planning_kit import Robot

from carryon.clients.pictures import encode_picture
from carryon.clients.vlm import connect
from carryon.config.rig import VlmConfig

pytestmark = pytest.mark.extras

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
WHERE = dict.fromkeys(["steak", "carrot", "bowl"], "table")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The model's own weights, set to look at a picture whole instead of in 17 tiles."""
    from huggingface_hub import snapshot_download
    from transformers import AutoProcessor

    source, folder = (
        Path(snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors"])),
        tmp_path_factory.mktemp("vlm"),
    )
    AutoProcessor.from_pretrained(source, do_image_splitting=False).save_pretrained(folder)
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to(source / name)
    return str(folder)


def test_a_local_answer_that_is_cut_off_moves_nothing_and_the_diet_is_kept(tmp_path, model):
    vlm = {"model": model, "max_tokens": 16, "timeout_s": 280}
    robot = Robot(tmp_path, where=WHERE, planner={"backend": "vlm", "attempts": 1}, vlm=vlm)
    outcome = robot.say("I'm vegetarian. Serve me food")
    assert outcome.moves == [] and "max_tokens" in outcome.plan.error
    assert robot.knows() == ["diet: vegetarian"] and outcome.plan.forbidden == ("steak",)


def test_the_local_model_takes_a_picture_and_keeps_to_the_schema(model):
    class Seen(BaseModel, extra="forbid"):
        colour: Literal["red", "green", "blue"]

    vlm = connect(VlmConfig(model=model, timeout_s=280))
    question = ("Answer the question.", {"question": "What colour is the picture?"}, Seen)
    vlm.ask(*question)
    without = vlm.usage.prompt_tokens
    vlm.ask(*question, [Image.new("RGB", (64, 64), "red")])
    assert vlm.usage.prompt_tokens - 2 * without >= 64  # the picture's tokens


@pytest.fixture
def server(model):
    program = Path(sys.executable).with_name("transformers")
    with model_server(program, "serve", "--device", "cpu", "--dtype", "float32") as url:
        yield url


def test_a_server_that_ignores_the_schema_moves_nothing(tmp_path, model, server):
    vlm = {"url": server, "model": model, "max_tokens": 32, "timeout_s": 280}
    robot = Robot(tmp_path, where=WHERE, planner={"backend": "vlm", "attempts": 2}, vlm=vlm)
    picture = encode_picture(Image.new("RGB", (64, 64), "red"))
    outcome = robot.say("I'm vegetarian. Serve me food like this", images=(picture,))
    assert outcome.moves == [] and "No valid plan in 2 attempts" in outcome.plan.error
    assert robot.planner.backend.vlm.usage.prompt_tokens > 1000
