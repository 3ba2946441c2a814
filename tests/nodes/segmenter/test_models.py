"""DINOv2 and SAM 2.1 with their real weights. Grounding DINO and SAM 3 are tiny, with random weights."""

import json

import numpy as np
import pytest
import yaml
from support.driving import answer
from support.planning_kit import serving

from carryon.bench.new_objects.staging import look_at, reference_picture, table, thing
from carryon.config.rig import Rig
from carryon.config.segmenter import SegmenterConfig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.nodes.segmenter.backends import tracking_segmenter
from carryon.nodes.segmenter.detectors.surfaces import surfaces_of
from carryon.nodes.segmenter.probe import probe
from carryon.robot.body import fr3_body
from carryon.robot.kinematics import fr3_chain
from carryon.world.catalogue import Catalogue

pytestmark = pytest.mark.extras
NAMES = ("carrot", "peanut bar", "rubber duck")
CATALOGUE = Catalogue(objects=[{"name": name} for name in NAMES])


@pytest.fixture(scope="module")
def tokenizer():
    from transformers import BertTokenizer

    words = {"[PAD]": 0, "[UNK]": 100, "[CLS]": 101, "[SEP]": 102, "[MASK]": 103, ".": 1012, "?": 1029}
    words |= {word: 200 + i for i, word in enumerate(" ".join(NAMES).split())}
    return BertTokenizer(words | {f"[unused{i}]": i for i in range(1030) if i not in words.values()})


@pytest.fixture(scope="module")
def grounding_dino(tmp_path_factory, tokenizer):
    import transformers as hf

    hf.set_seed(0)
    folder = tmp_path_factory.mktemp("grounding-dino")
    small = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = hf.GroundingDinoConfig(
        backbone_config=hf.SwinConfig(embed_dim=8, depths=[1] * 4, num_heads=[1] * 4, out_indices=[2, 3, 4]),
        text_config=hf.BertConfig(vocab_size=1030, **small),
        d_model=32,
        encoder_layers=1,
        decoder_layers=2,
        encoder_ffn_dim=32,
        decoder_ffn_dim=32,
        num_queries=20,
    )
    hf.GroundingDinoForObjectDetection(config).save_pretrained(folder)
    pictures = hf.GroundingDinoImageProcessorPil(size={"shortest_edge": 256, "longest_edge": 400})
    hf.GroundingDinoProcessor(pictures, tokenizer).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def sam3(tmp_path_factory, tokenizer):
    import transformers as hf

    hf.set_seed(0)
    folder = tmp_path_factory.mktemp("sam3")
    small = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    backbone = {"num_hidden_layers": 2, "image_size": 224, "window_size": 8, "global_attn_indexes": [1]}
    config = hf.Sam3Config(
        vision_config={"backbone_config": {"model_type": "sam3_vit_model"} | small | backbone}
        | {"fpn_hidden_size": 32},
        text_config=small | {"num_hidden_layers": 1, "vocab_size": 1030, "max_position_embeddings": 32},
        geometry_encoder_config=small | {"num_layers": 1},
        detr_encoder_config=small | {"num_layers": 1},
        detr_decoder_config=small | {"num_layers": 1, "num_queries": 5},
        mask_decoder_config={"hidden_size": 32, "num_attention_heads": 2},
    )
    hf.Sam3Model(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_new_things_are_found_from_one_picture_and_not_when_they_are_absent():
    rows = answer("bench", "new-objects", "--seed", 500, "--episodes", 10, "--variant", "same-light")["rows"]
    present, absent, _ = rows
    assert present["found"] >= 0.9
    assert present["false_sighting"] + absent["false_sighting"] <= 0.1


def test_the_graph_sees_a_new_thing_beside_the_built_in_objects(tmp_path):
    reference_picture("rubber duck").save(tmp_path / "duck.jpg")
    objects = [{"name": "rubber duck", "images": ["duck.jpg"]}, {"name": "banana"}, {"name": "bowl"}]
    duck = thing("rubber duck", 0.55, -0.1, 2.0).model_dump(mode="json")
    scene = tmp_path / "scene.yml"

    def plan(*obstacles):
        world = {"objects": ["banana", "bowl"], "obstacles": list(obstacles)}
        scene.write_text(yaml.safe_dump({"catalogue": {"objects": objects}, "world": world}))
        return answer("plan", "Put the rubber duck in the bowl", "--scene", scene)["subtasks"]

    assert not plan()
    assert [(subtask["target"], subtask["destination"]) for subtask in plan(duck)] == [
        ("rubber duck", "bowl")
    ]
    assert all(finding.ok for finding in probe(Rig(), Settings(scene=str(scene))))


def test_sam2_turns_a_box_into_the_things_mask():
    from carryon.nodes.segmenter.detectors.grounded import BoxSegmenter

    world, _ = table(0, present=True)
    surface = surfaces_of(*look_at(world, 0), fr3_chain(), fr3_body())[0]
    rgb, points = (
        surface.frame.rgb[:192],
        surface.points[:192],
    )  # not square, so that x and y can't be mixed up
    own = surface.loose[:192] & (np.linalg.norm(points - world.obstacles[0].position, axis=-1) < 0.085)
    rows, columns = np.nonzero(own)
    box = np.array([columns.min() - 1, rows.min() - 1, columns.max() + 2, rows.max() + 2]) / [
        256,
        192,
        256,
        192,
    ]
    (mask,) = BoxSegmenter(SegmenterConfig()).masks(rgb, box[None])
    assert (mask & own).sum() / (mask | own).sum() > 0.7


@pytest.mark.parametrize("backend", ["text", "sam3"])
def test_a_text_model_loads_from_a_folder_and_answers_with_masks(backend, grounding_dino, sam3):
    from carryon.nodes.segmenter.backends import _detectors
    from carryon.nodes.segmenter.detectors.detection import Look

    models = {"grounding_dino": grounding_dino, "sam3": sam3}
    config = SegmenterConfig(backend=backend, models=models, text_threshold=1e-6)
    (detector,) = _detectors(CATALOGUE, None, config)
    surface = surfaces_of(*look_at(table(0, present=True)[0], 0), fr3_chain(), fr3_body())[0]
    found = detector.detect(Look(surface, np.zeros((256, 256), np.uint8)))
    assert found and {detection.name for detection in found} <= set(NAMES)
    assert all(d.mask.shape == (256, 256) and d.mask.dtype == bool and 0 <= d.score <= 1 for d in found)
    (detector,) = _detectors(Catalogue(objects=[{"name": "carrot"}]), None, config)
    detector.ask_also(NAMES[1:])
    again = detector.detect(Look(surface, np.zeros((256, 256), np.uint8)))
    assert [detection.name for detection in again] == [detection.name for detection in found]


def test_the_graph_looks_for_a_name_that_a_vlm_gives_and_then_plans_again(tmp_path, sam3):
    catalogues = []

    def model(path, body, headers):
        document, draft = json.loads(body["messages"][1]["content"][-1]["text"]), {"statements": []}
        if "catalogue" in document:
            catalogues.append(list(document["catalogue"]))
            draft = {
                "decision": "decline",
                "reply": "No duck.",
                "update_scene": document.get("unrecorded", []),
            }
            draft |= {} if catalogues[1:] else {"decision": "act", "look_for": ["rubber duck"]}
        return {"choices": [{"index": 0, "message": {"role": "assistant", "content": json.dumps(draft)}}]}

    with serving(model) as url:
        rig = {"planner": {"backend": "vlm"}, "vlm": {"url": f"{url}/v1", "model": "m"}}
        rig["segmenter"] = {"backend": "sam3", "models": {"sam3": sam3}, "use_images": False}
        (tmp_path / "rig.yml").write_text(yaml.safe_dump(rig))
        result = answer("plan", "Bring me the duck", "--rig", tmp_path / "rig.yml")
    assert result["reply"] == "No duck." and catalogues[1] == [*catalogues[0], "rubber duck"]


def test_captions_are_the_processors_own_and_a_long_catalogue_is_split(grounding_dino, tokenizer):
    from transformers import GroundingDinoProcessor

    from carryon.nodes.segmenter.detectors.grounded import captions

    prompts = {name: name for name in NAMES}
    ((tokens, _),) = captions(prompts, tokenizer, 256)
    assert [tokens] == GroundingDinoProcessor.from_pretrained(grounding_dino)(text=[list(NAMES)]).input_ids
    split = list(captions(prompts | {"carrot": "Carrot. "}, tokenizer, 7))
    assert [len(tokens) for tokens, _ in split] == [7, 5]
    assert {
        n: tokenizer.decode(tokens[span]) for tokens, spans in split for n, span in spans.items()
    } == prompts


def test_a_box_counts_for_one_name_and_needs_all_of_its_words():
    from carryon.nodes.segmenter.detectors.grounded import best_boxes

    chances = np.array([[0.1, 0.6, 0.8, 0.6, 0.1], [0.0, 0.1, 0.0, 0.1, 0.5]])
    spans = {"red mug": slice(0, 2), "blue mug": slice(2, 4), "spoon": slice(4, 5)}
    found = list(best_boxes(chances, np.array([[0.5, 0.4, 0.2, 0.4], [0.1, 0.1, 0.4, 0.2]]), spans, 0.3))
    assert [(name, score) for name, score, _ in found] == [("blue mug", 0.7), ("spoon", 0.5)]
    assert np.allclose([box for _, _, box in found], [[0.4, 0.2, 0.6, 0.6], [0, 0, 0.3, 0.2]])


def test_the_wrong_checkpoint_and_a_missing_gpu_are_refused(tmp_path, grounding_dino, sam3):
    def start(**section):
        tracking_segmenter(CATALOGUE, tmp_path, Rig(segmenter={"backend": "text", **section}), wait=True)

    with pytest.raises(CarryOnError, match="cannot load"):
        start(models={"grounding_dino": str(tmp_path)})
    with pytest.raises(CarryOnError, match=sam3):
        start(models={"grounding_dino": grounding_dino, "sam2": sam3})
    with pytest.raises(CarryOnError, match="CUDA devices"):
        start(models={"grounding_dino": grounding_dino}, device="cuda:99")
