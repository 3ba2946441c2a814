import pytest
from support.driving import CHECKOUT, carryon

from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.world.catalogue import load_catalogue

EXAMPLE = CHECKOUT / "examples" / "rig_fr3.yml"


def test_the_example_lacks_only_the_robots_address(tmp_path):
    with pytest.raises(CarryOnError, match=r"arm\.address: give the control box's IPv4 address[^;]*$"):
        load_rig(EXAMPLE)
    (tmp_path / "rig.yml").write_text(EXAMPLE.read_text().replace("YOUR-ROBOT", "192.0.2.1"))
    rig = load_rig(tmp_path / "rig.yml")
    assert rig.arm.real and not rig.arm.on_loopback and rig.cameras.live
    assert set(rig.segmenter.prompts) <= set(load_catalogue(str(EXAMPLE.with_name("rig_objects.yml"))).names)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("{backend: fr3}", "needs an `address`"),
        ("{address: 127.0.0.9}", "needs a `backend`"),
        ("{backend: panda}", "Unknown back end 'panda'"),
        ("{backend: fr3, address: 0.0.0.0}", r"arm\.address"),
        ("{backend: fr3, address: 127.0.0.1.example.org}", r"arm\.address"),
        ("{payload: {mass: 120}}", r"arm\.payload\.mass"),
        ("{payload: {centre: [40, 0, 40]}}", "in metres"),
        ("{max_speed: 250}", r"arm\.max_speed"),
        ("{stiffness: [600, 600]}", r"arm\.stiffness"),
        ("{slow_start_s: 0}", r"arm\.slow_start_s"),
    ],
)
def test_a_bad_section_names_its_key(tmp_path, section, message):
    (tmp_path / "rig.yml").write_text(f"arm: {section}")
    with pytest.raises(CarryOnError, match=message):
        load_rig(tmp_path / "rig.yml")


def test_lock_step_is_refused_before_anything_connects(tmp_path):
    (tmp_path / "rig.yml").write_text("arm: {backend: fr3, address: 127.0.0.9}")
    done = carryon("up", "--rig", tmp_path / "rig.yml", "--clock", "lockstep")
    assert done.returncode == 1 and "--clock realtime" in done.stderr
