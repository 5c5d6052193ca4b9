"""Chooses each shot's lens and camera height, and how far the camera moves."""

from songstage.engine.direction.directors import Director
from songstage.engine.direction.shot import Act, Framing, Gaze, Size
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng

FILLS: dict[Size, tuple[float, float]] = {"wide": (0.42, 0.52), "medium": (0.7, 0.8), "close": (1.1, 1.35)}
LENSES: dict[Size, tuple[float, float]] = {"wide": (0.32, 0.52), "medium": (0.34, 0.56), "close": (0.3, 0.45)}
# A long lens flattens depth and enlarges the sun; a very short one, from the ground, makes the subject tower.
UNUSUAL_LENSES: dict[Size, tuple[float, float]] = {"wide": (0.21, 0.26), "medium": (0.62, 0.72)}
HEIGHTS: dict[Size, tuple[float, float]] = {"wide": (-0.3, 0.1), "medium": (0.0, 0.6), "close": (-0.3, 0.3)}
APERTURES: dict[Size, float] = {"wide": 0.0, "medium": 0.0, "close": 0.65}
OPENING_LIFT = 0.35
WIDEST_ORBIT = 0.6
FASTEST_PAN = 0.36  # screen units per second; any faster, and a passing crowd starts to flash
# The peak speed of each kind of move, as a multiple of its mean speed.
PEAK_SPEEDS: dict[Gaze, float] = {"drift": 1.0, "snap": 1.15, "glide": 1.35, "settle": 1.7}


def compose(
    director: Director,
    size: Size,
    lighting: Lighting,
    rng: Rng,
    *,
    seconds: float,
    tension: float,
    liveliness: float,
    haste: float,
    act: Act,
    home_side: int,
    keeps_side: bool,
    leaving: bool,
) -> Framing:
    """Return the framing of a shot that lasts `seconds`. `leaving` marks the last shot, which pulls back.

    The opening looks down, with its subject on `home_side` (-1 or 1). The climax looks up, from the other.
    With `keeps_side` the subject is on `home_side` in any act, so that a story keeps its screen direction.
    """
    side = {"opening": home_side, "climax": -home_side}.get(act, rng.sign("side"))
    side = home_side if keeps_side else side
    crops_the_disc = size == "wide" and not lighting.key_aside and lighting.key_elevation > 0.17
    unusual = size in UNUSUAL_LENSES and not crops_the_disc and rng.chance("unusual lens", 0.28)
    lens = rng.uniform("lens", *(UNUSUAL_LENSES if unusual else LENSES)[size])
    gaze = rng.weighted("gaze", director.gazes) if liveliness == 1 else "drift"
    speed = min(director.speed * lerp(0.7, 1.3, tension), haste * FASTEST_PAN * lens / PEAK_SPEEDS[gaze])
    travel = min(WIDEST_ORBIT, speed * seconds)
    # From above, the ground fills the frame, so an aerial shot needs it dry or crossed by shadows.
    side_lit = lighting.key_aside > 1
    overlooks = 0.18 if side_lit else 0.25 * (size == "wide" and not lighting.ground_wetness)
    aerial = size != "close" and act != "climax" and not unusual and rng.chance("aerial", overlooks)
    lift = 0.17 * side_lit + OPENING_LIFT * (act == "opening")
    in_frame = lens * rng.uniform("key bearing", 0.1, 0.9)
    shrink = 0.9 if lens > 0.6 else 1  # a short lens stretches what is near
    return Framing(
        fill=rng.uniform("fill", *FILLS[size]) * shrink,
        lens=lens,
        azimuth=rng.uniform("azimuth", 0, TAU),
        pitch=rng.uniform("pitch", 0.6, 1.0) if aerial else rng.uniform("pitch", 0.0, 0.24) + lift,
        anchor=(
            side * rng.uniform("across", 0.38, 0.62) * (1.7 if size == "close" else 1),
            rng.uniform("up", *((-0.7, -0.2) if aerial else HEIGHTS[size])),
        ),
        gaze=gaze,
        orbit=rng.sign("orbit") * travel,
        push=(-1 if leaving or rng.chance("pull", 0.25) else 1) * min(0.2, 0.5 * travel),
        crane=rng.uniform("crane", -0.2, 0.3) * travel,
        sway=director.sway * liveliness**2,
        roll=director.roll * side * rng.chance("roll", 0.4 * tension**2) * liveliness**2,
        key_bearing=side * (lighting.key_aside + in_frame),
        aperture=APERTURES[size] + 0.3 * (tension > 0.9 and size != "wide"),
    )
