"""Directors: presets for the choice of scenes, the length of shots and the camera's motion."""

from dataclasses import dataclass

from songstage.engine.direction.shot import Gaze
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.rng import Rng


@dataclass(frozen=True)
class Director:
    name: str
    about: str
    suits: dict[str, float]  # the personality that it fits best
    tags: Tags
    families: dict[str, float]  # weights of the families of scene; 1 if not listed
    abstraction: float  # the share of a film that it gives to shader scenes
    gazes: dict[Gaze, float]  # weights
    moves: dict[str, float]  # weights; 1 if not listed
    transitions: dict[str, float]  # weights of those that it uses besides the cut
    bursts: bool  # whether it cuts on the beats of a fill
    shot_seconds: tuple[float, float]  # in calm passages and in tense ones
    speed: float  # radians of orbit per second
    sway: float  # scales the hand-held drift
    roll: float  # of a canted shot


DIRECTORS = (
    Director(
        "contemplative",
        "Long, slow, drifting shots.",
        suits={"pace": 0.1, "space": 0.6},
        tags=("slow", "calm", "ambient", "sad", "dreamy"),
        families={"stage": 1.4, "field": 1.2, "travel": 0.6, "organic": 2, "minimal": 2, "tunnel": 0.5},
        abstraction=0.16,
        gazes={"drift": 3, "glide": 2},
        moves={"push": 2, "crane": 2, "vista": 1, "hand-held": 0.2, "dolly-zoom": 0.1},
        transitions={"dissolve": 4, "match": 2},
        bursts=False,
        shot_seconds=(8, 5),
        speed=0.035,
        sway=0.6,
        roll=0.0,
    ),
    Director(
        "kinetic",
        "Quick cuts, and a camera that snaps and rolls.",
        suits={"pace": 0.9, "steadiness": 0.4, "harshness": 0.75},
        tags=("fast", "angry", "metal", "punk", "chaotic"),
        families={"stage": 1.0, "field": 0.8, "travel": 1.6, "tunnel": 2.5, "geometric": 1.5, "minimal": 0.4},
        abstraction=0.16,
        gazes={"snap": 2, "settle": 2, "drift": 1},
        moves={"hand-held": 3, "low": 2.5, "dolly-zoom": 1.5, "locked": 0.2, "track": 0.4},
        transitions={"whip": 3, "wipe": 1},
        bursts=True,
        shot_seconds=(4, 1.5),
        speed=0.1,
        sway=1.0,
        roll=0.17,
    ),
    Director(
        "deliberate",
        "Measured shots that glide and settle.",
        suits={"pace": 0.4, "steadiness": 0.7, "harshness": 0.3},
        tags=("epic", "classical", "sacred", "minimal"),
        families={"stage": 1.2, "field": 1.4, "travel": 0.8, "geometric": 1.5, "minimal": 1.5},
        abstraction=0.13,
        gazes={"glide": 2, "settle": 2, "drift": 1},
        moves={"push": 2, "crane": 2, "overhead": 0.7, "hand-held": 0.1},
        transitions={"match": 3, "dissolve": 1.5, "through": 1},
        bursts=False,
        shot_seconds=(6.5, 3.2),
        speed=0.05,
        sway=0.3,
        roll=0.0,
    ),
    Director(
        "roaming",
        "A floating camera that likes to travel.",
        suits={"pace": 0.45, "steadiness": 0.3, "electronic": 0.3},
        tags=("journey", "folk", "jazz", "playful"),
        families={"stage": 0.9, "field": 1.1, "travel": 1.3, "organic": 2, "tunnel": 1.5},
        abstraction=0.13,
        gazes={"drift": 3, "glide": 1, "settle": 1},
        moves={"orbit": 2, "fly-through": 2, "side": 2, "hand-held": 1.5, "locked": 0.2},
        transitions={"wipe": 2, "dissolve": 1, "through": 1},
        bursts=True,
        shot_seconds=(6, 2.6),
        speed=0.07,
        sway=1.4,
        roll=0.0,
    ),
    Director(
        "precise",
        "Brisk cuts, and a steady camera that moves on the beat.",
        suits={"pace": 0.7, "steadiness": 0.75, "electronic": 0.75},
        tags=("fast", "electronic", "dance", "hip-hop"),
        families={"stage": 1.2, "field": 1.1, "travel": 1.1, "tiling": 2, "geometric": 2, "organic": 0.6},
        abstraction=0.16,
        gazes={"snap": 3, "drift": 2},
        moves={"orbit": 2, "overhead": 0.8, "push": 2, "hand-held": 0.2},
        transitions={"match": 3, "through": 2, "whip": 1},
        bursts=True,
        shot_seconds=(4.5, 1.8),
        speed=0.07,
        sway=0.1,
        roll=0.0,
    ),
)


def director_for(identity: Identity, asked: str | None = None) -> Director:
    """Return the director named `asked`, or else draw one that suits the song."""
    listed = identity.theme.shortlist({each.name: each.tags for each in DIRECTORS})
    # Cubed, so that the song's personality decides and the seed only breaks near ties.
    weights = {
        each.name: affinity(identity.personality, each.suits) ** 3
        for each in DIRECTORS
        if each.name in listed
    }
    name = asked or Rng(identity.seed).weighted("director", weights)
    return next(each for each in DIRECTORS if each.name == name)
