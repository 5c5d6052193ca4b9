"""An actor's form: the profile that all its parts share, and the primitives that decorate its base."""

from typing import Literal

from pydantic import Field

from songstage.engine.easing import lerp
from songstage.engine.look.personality import Personality
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec, Triple

Shape = Literal["prism", "box", "capsule", "torus", "sphere"]
Join = Literal["union", "blend", "carve"]
Symmetry = Literal["none", "mirror", "radial", "stack"]


class Profile(Spec):
    """The style of a song's shapes. A real field runs from 0 to 1 unless it says otherwise."""

    sides: int
    roundness: Real  # 0 keeps every corner
    elongation: Real  # 0 squat, 1 slender
    tilt: Real  # -1 to 1: how far parts lean and twist
    notch_count: int
    notch_depth: Real
    hollow: Real  # 0 massive, 1 skeletal


class Part(Spec):
    """A primitive, and how it is combined with the parts before it."""

    shape: Shape
    join: Join
    size: Triple  # half extents
    centre: Triple


class Assembly(Spec):
    """Parts about the z axis, from z = -1 to 1. The first is the core, and the rest are joined to it.

    `massing` replaces the core with a base from the kit. A form with no parts is its extruded profile.
    """

    symmetry: Symmetry
    order: int  # repeats under a radial or a stack symmetry
    parts: tuple[Part, ...] = Field(max_length=6)


class Form(Spec):
    profile: Profile
    assembly: Assembly
    intricacy: Real


def profile_of(personality: Personality, rng: Rng) -> Profile:
    soft = 1 - personality.angular
    sides = 3 + round(5 * rng.around("sides", 0.15 + 0.7 * soft, 0.35))
    return Profile(
        sides=sides,
        roundness=rng.around("roundness", soft, 0.2),
        elongation=rng.around("elongation", 0.8 - 0.6 * personality.solid, 0.4),
        tilt=rng.sign("tilt side") * rng.around("tilt", 0.15 + 0.5 * personality.angular, 0.35),
        notch_count=round(5 * rng.around("notch count", personality.intricate, 0.3)),
        notch_depth=rng.around("notch depth", 0.2 + 0.6 * personality.angular, 0.25),
        hollow=rng.around("hollow", 1 - personality.solid, 0.25),
    )


def form_of(personality: Personality, profile: Profile, rng: Rng) -> Form:
    """Draw a symmetry and two to five features to put on a prism."""
    symmetries: dict[Symmetry, float] = {
        "none": 0.6,
        "mirror": 0.6 + personality.angular,
        "radial": 0.8 + personality.intricate,
        "stack": 0.4 + personality.solid,
    }
    symmetry = rng.weighted("symmetry", symmetries)
    girth = lerp(0.62, 0.4, profile.elongation)
    core = Part(shape="prism", join="union", size=(girth, girth, 1), centre=(0, 0, 0))
    features = _features(girth, profile, rng.fork("features"))
    count = 2 + round(3 * rng.around("count", personality.intricate, 0.3))
    chosen = [features[name] for name in rng.ranked("features", dict.fromkeys(features, 1.0))[:count]]
    # Carving comes last, so that it cuts through whatever was added.
    parts = (core, *sorted(chosen, key=lambda part: part.join == "carve"))
    order = 2 if symmetry == "stack" else profile.sides if profile.sides < 6 else profile.sides // 2
    assembly = Assembly(symmetry=symmetry, order=order, parts=parts)
    return Form(profile=profile, assembly=assembly, intricacy=personality.intricate)


def _features(girth: float, profile: Profile, rng: Rng) -> dict[str, Part]:
    """Return the parts that a core of half width `girth` can carry, each in a different place."""
    rounded = profile.roundness > 0.5
    waist = rng.uniform("waist", -0.15, 0.15)
    collar = girth * rng.uniform("collar", 1.12, 1.35)
    eye = girth * lerp(0.36, 0.55, profile.hollow)
    blade = (girth * 0.3, 0.06, rng.uniform("fin", 0.45, 0.75))
    return {
        "collar": Part(shape="torus", join="union", size=(collar, collar, 0.06), centre=(0, 0, waist)),
        "fin": Part(
            shape="capsule" if rounded else "prism", join="blend", size=blade, centre=(girth * 1.3, 0, 0.2)
        ),
        "finial": Part(
            shape="sphere" if rounded else "prism", join="union", size=(0.15, 0.15, 0.17), centre=(0, 0, 0.98)
        ),
        "keel": Part(shape="prism", join="blend", size=(0.12, 0.12, 0.6), centre=(0, 0, -0.75)),
        "eye": Part(shape="sphere", join="carve", size=(eye, eye * 0.7, eye * 1.5), centre=(girth, 0, 0.1)),
        "slit": Part(shape="box", join="carve", size=(girth * 0.6, 0.045, 0.5), centre=(girth, 0, -0.1)),
    }
