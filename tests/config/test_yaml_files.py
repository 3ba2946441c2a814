import pytest

from carryon.config.rig import load_rig
from carryon.config.yaml_files import read_yaml
from carryon.errors import CarryOnError


@pytest.mark.parametrize(
    ("typed", "read"), [("030", 30), ("-010", -10), ("0", 0), ("1_000", 1000), ("0x1E", 30), ("030.5", 30.5)]
)
def test_a_number_is_what_it_looks_like(tmp_path, typed, read):
    (file := tmp_path / "file.yml").write_text(f"value: {typed}")
    assert read_yaml(file) == {"value": read}


def test_a_force_is_never_octal_or_in_base_sixty(tmp_path):
    (file := tmp_path / "rig.yml").write_text("arm: {collision_force: 030}")
    assert load_rig(file).arm.collision_force == 30
    file.write_text("arm:\n  collision_force: 1:10")
    with pytest.raises(CarryOnError, match="collision_force"):
        load_rig(file)
