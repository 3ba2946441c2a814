import pytest

from carryon.config.rig import load_rig, rig_for
from carryon.config.settings import load_settings
from carryon.errors import CarryOnError


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("keepout: []", "keepout: unknown key. Did you mean 'keep_out'. Valid choices: arm, "),
        ("judge: {backend: llm}", "judge.backend: .*'geometric' or 'vlm'"),
        ("judge: {backend: vlm}", "needs a 'vlm' section"),
        ("keep_out: [{name: a, low: [0, 0, 1], high: [1, 1, 0]}]", "keep_out.0: `low` must be below"),
        ("keep_out: [{name: a, low: [900, 350, 0], high: [1200, 650, 1000]}]", "keep_out.0: .* in metres"),
        ("judge:\n\tevery_s: 5", "line 2: .*Use spaces"),
        ("tool: {spheres: [{centre: [50, 0, 0], radius: 0.03}]}", "tool.spheres.0: .* in metres"),
    ],
)
def test_an_error_names_the_key_and_the_choices(tmp_path, text, words):
    (tmp_path / "rig.yml").write_text(text)
    with pytest.raises(CarryOnError, match=words):
        load_rig(tmp_path / "rig.yml")


def test_a_variable_overrides_the_back_end_and_keeps_the_rest(tmp_path, monkeypatch):
    (tmp_path / "rig.yml").write_text("judge:\N{NO-BREAK SPACE}{every_s: 5}\nvlm: {model: m}\nkeep_out:\n")
    monkeypatch.setenv("CARRYON_JUDGE", "vlm")
    judge = rig_for(load_settings(rig=tmp_path / "rig.yml")).judge
    assert (judge.backend, judge.every_s) == ("vlm", 5)
