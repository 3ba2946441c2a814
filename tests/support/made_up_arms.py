"""Arms that are nobody's, as URDF: round links, and a parallelogram gripper whose fingers close along x."""

# Each joint's axis, the length of the link after it, and its range.
SIX = [
    ("0 0 1", 0.2, 3),
    ("0 1 0", 0.4, 2),
    ("0 1 0", 0.2, 2.7),
    ("0 0 1", 0.2, 3),
    ("0 1 0", 0.08, 2.1),
    ("0 0 1", 0.04, 3),
]
FIVE = [("0 0 1", 0.2, 3), ("0 1 0", 0.4, 2), ("0 1 0", 0.4, 2.7), ("0 1 0", 0.08, 2.1), ("0 0 1", 0.04, 3)]


def _link(name, geometry="", z=0.0, x=0.0):
    shape = f'<collision><origin xyz="{x} 0 {z}"/><geometry>{geometry}</geometry></collision>'
    return f'<link name="{name}">{shape if geometry else ""}</link>'


def _joint(parent, child, xyz, axis="", low=0.0, high=0.0):
    moves = f'<axis xyz="{axis}"/><limit lower="{low}" upper="{high}" effort="100" velocity="2.5"/>'
    return (
        f'<joint name="to_{child}" type="{"revolute" if axis else "fixed"}"><origin xyz="{xyz}"/>'
        f'<parent link="{parent}"/><child link="{child}"/>{moves if axis else ""}</joint>'
    )


def urdf(joints=SIX, fixed_jaw=False):
    parts, before = [_link("link0", '<cylinder radius="0.06" length="0.06"/>', 0.03)], 0.06
    for n, (axis, length, limit) in enumerate(joints, 1):
        parts += [_link(f"link{n}", f'<cylinder radius="0.03" length="{length}"/>', length / 2)]
        parts += [_joint(f"link{n - 1}", f"link{n}", f"0 0 {before}", axis, -limit, limit)]
        before = length
    parts += [_link("palm", '<box size="0.1 0.05 0.04"/>', 0.02), _link("tool")]
    parts += [_joint(f"link{len(joints)}", "palm", f"0 0 {before}"), _joint("palm", "tool", "0 0 0.13")]
    if fixed_jaw:
        parts += [
            _link("thumb", '<box size="0.008 0.02 0.1"/>', 0.05),
            _joint("palm", "thumb", "-0.044 0 0.04"),
        ]
        parts += [_link("finger", '<box size="0.008 0.02 0.1"/>', 0.05)]
        parts += [
            _joint("palm", "finger", "0.044 0 0.04", "-1 0 0", 0, 0.08).replace("revolute", "prismatic")
        ]
    for side, sign in () if fixed_jaw else (("left", 1), ("right", -1)):
        parts += [_link(f"{side}_knuckle", '<box size="0.01 0.02 0.06"/>', 0.03)]
        parts += [_link(f"{side}_pad", '<box size="0.008 0.02 0.05"/>', 0.025, -0.004 * sign)]
        parts += [_joint("palm", f"{side}_knuckle", f"{0.05 * sign} 0 0.04", f"0 {-sign} 0", 0, 1)]
        parts += [_joint(f"{side}_knuckle", f"{side}_pad", "0 0 0.06", f"0 {sign} 0", 0, 1)]
    return f'<robot name="made_up">{"".join(parts)}</robot>'


def write_arm(folder, joints=SIX, fixed_jaw=False):
    (path := folder / "arm.urdf").write_text(urdf(joints, fixed_jaw))
    return str(path)
