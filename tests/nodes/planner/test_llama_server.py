"""The VLM back end against llama.cpp's own server, which holds its model to the schema.

It needs `llama-server` on the PATH. CARRYON_TEST_GGUF may name a folder with the two FILES.
"""

import os
import shutil
from pathlib import Path

import pytest
from pydantic import BaseModel, Field
from support.model_servers import model_server
from support.planning_kit import Robot

from carryon.clients.vlm import connect
from carryon.clients.vlm.base import BadAnswerError
from carryon.config.rig import VlmConfig

pytestmark = pytest.mark.extras

MODEL = "ggml-org/SmolVLM-256M-Instruct-GGUF"
FILES = ("SmolVLM-256M-Instruct-Q8_0.gguf", "mmproj-SmolVLM-256M-Instruct-Q8_0.gguf")


def model_files():
    from huggingface_hub import hf_hub_download

    if folder := os.environ.get("CARRYON_TEST_GGUF"):
        return [Path(folder) / name for name in FILES]
    try:
        return [hf_hub_download(MODEL, name) for name in FILES]
    except Exception:
        pytest.skip(f"{MODEL} cannot be downloaded, and CARRYON_TEST_GGUF is not set")


@pytest.fixture(scope="module")
def vlm():
    if not (program := shutil.which("llama-server")):
        pytest.skip("llama-server is not on the PATH")
    model, projector = model_files()
    options = "--ctx-size 8192 --parallel 1 --threads 1 --no-warmup --offline"
    with model_server(program, "--model", model, "--mmproj", projector, *options.split()) as url:
        yield {"url": url, "model": "smolvlm", "timeout_s": 600}


def test_the_server_takes_the_plans_schema_and_no_steak_is_served(tmp_path, vlm):
    where = dict.fromkeys(["steak", "carrot", "bowl"], "table")
    rig = {"planner": {"backend": "vlm", "attempts": 1}, "vlm": vlm | {"max_tokens": 120}}
    robot = Robot(tmp_path, where=where, **rig)
    robot.planner.backend.summarise = lambda _: []
    plan = robot.say("I'm vegetarian. Serve me food", mode="plan").plan
    assert robot.planner.backend.vlm.usage.completion_tokens > 0, plan.error
    assert all(subtask.target != "steak" for subtask in plan.subtasks)


def test_an_answer_that_the_server_cut_off_names_max_tokens(vlm):
    class Story(BaseModel):
        text: str = Field(min_length=500)

    with pytest.raises(BadAnswerError, match="max_tokens"):
        connect(VlmConfig(**vlm, max_tokens=16)).ask("Tell a story.", {}, Story)
