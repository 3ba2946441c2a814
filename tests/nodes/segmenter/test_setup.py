"""Which model looks for what, and what a user is told when the set-up is wrong."""

import sys

import numpy as np
import pytest
from PIL import Image

from carryon.clients.pictures import load_picture
from carryon.config.rig import Rig, load_rig
from carryon.config.segmenter import SegmenterConfig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.nodes.segmenter.backends import needs_models, pictured, prompts, tracking_segmenter
from carryon.nodes.segmenter.detectors.cutouts import foreground
from carryon.nodes.segmenter.probe import probe
from carryon.world.catalogue import Catalogue

CATALOGUE = Catalogue(
    objects=[{"name": "carrot", "images": ["c.png"]}, {"name": "duck", "images": ["d.png"]}, {"name": "mug"}]
)


@pytest.mark.parametrize(
    ("section", "by_picture", "by_words"),
    [
        ({"use_images": True}, ["duck"], {}),
        ({"use_images": False}, [], {}),
        ({"backend": "references"}, ["carrot", "duck"], {}),
        (
            {"backend": "text", "use_images": True, "prompts": {"Mug": "blue cup"}},
            ["carrot", "duck"],
            {"mug": "blue cup"},
        ),
        ({"backend": "sam3", "use_images": False}, [], {name: name for name in CATALOGUE.names}),
    ],
)
def test_each_object_goes_to_one_model(section, by_picture, by_words):
    config = SegmenterConfig(**section)
    assert [item.name for item in pictured(CATALOGUE, config)] == by_picture
    assert prompts(CATALOGUE, config) == by_words
    assert needs_models(CATALOGUE, config) == bool(by_picture or by_words)


def test_a_missing_picture_and_a_missing_library_are_named(tmp_path, monkeypatch):
    rig = Rig(segmenter={"use_images": True})
    with pytest.raises(CarryOnError, match=r"Cannot read .*d\.png"):
        tracking_segmenter(CATALOGUE, tmp_path, rig, wait=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "d.png")
    monkeypatch.setitem(sys.modules, "torch", None)
    for module in ("pretrained", "references"):
        monkeypatch.delitem(sys.modules, f"carryon.nodes.segmenter.detectors.{module}", raising=False)
    with pytest.raises(CarryOnError, match=r"pip install '\.\[models\]'"):
        tracking_segmenter(CATALOGUE, tmp_path, rig, wait=True)


def test_a_model_is_a_folder_beside_the_rig_file_or_else_a_hub_name(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "rig.yml").write_text("segmenter: {models: {sam2: mine, sam3: lab/sam3}}")
    models = load_rig(tmp_path / "rig.yml").segmenter.models
    assert (models.sam2, models.sam3) == (str(tmp_path / "mine"), "lab/sam3")


def test_the_doctor_names_what_no_model_looks_for(tmp_path):
    (tmp_path / "scene.yml").write_text("catalogue: {objects: [{name: carrot}, {name: mug}]}")
    (finding,) = probe(Rig(), Settings(scene=str(tmp_path / "scene.yml")))
    assert finding.detail.endswith("looks for mug") and "images" in finding.fix


@pytest.mark.parametrize("seed", range(5))
def test_an_object_is_cut_from_a_grainy_unevenly_lit_background(seed):
    random, (rows, columns) = np.random.default_rng(seed), np.indices((200, 300))
    rgb = random.uniform(140, 220, 3) * (0.7 + columns[..., None] / 1000) + random.normal(0, 4, (200, 300, 3))
    disc = np.hypot(rows - random.uniform(70, 130), columns - random.uniform(70, 230)) < 50
    rgb[disc] = random.permutation([200, 40, 30])
    found = foreground(Image.fromarray(rgb.clip(0, 255).astype(np.uint8)))
    assert (found & disc).sum() / (found | disc).sum() > 0.95


@pytest.mark.parametrize("shade", [0, 255])
def test_what_lies_under_a_pictures_transparency_is_no_part_of_it(tmp_path, shade):
    pixels = np.full((80, 80, 4), (shade, shade, shade, 0), np.uint8)
    pixels[20:50, 30:60, 3] = 255
    Image.fromarray(pixels).save(tmp_path / "thing.png")
    assert np.array_equal(foreground(load_picture(tmp_path / "thing.png")), pixels[..., 3] > 0)
