"""The names of what a lead can do, and how each is timed. Every kind of body performs them in its own way."""

from typing import NamedTuple


class Action(NamedTuple):
    about: str
    seconds: float = 0.0  # that it takes, after which its last pose is held; 0 for one that repeats
    travels: bool = False  # along the lead's heading


DANCE = "dance"
ACTIONS = {
    DANCE: Action("Dances in the song's style."),
    "sing": Action("Moves with the voice."),
    "play": Action("Plays an instrument."),
    "stand": Action("Stands and breathes."),
    "look": Action("Looks about, and then up at what is ahead."),
    "sleep": Action("Lies on the ground."),
    "wake": Action("Stirs, and sits up.", 2.6),
    "rise": Action("Gets up from its knees.", 2.4),
    "kneel": Action("Sinks to its knees.", 1.8),
    "fall": Action("Is thrown down, and lies there.", 1.6),
    "reach": Action("Reaches for what is ahead and above.", 1.8),
    "take": Action("Takes what is ahead, and holds it.", 2.0),
    "plant": Action("Kneels, and sets what it holds on the ground.", 2.4),
    "raise": Action("Lifts what it holds over its head.", 1.8),
    "meet": Action("Bows, and offers a hand.", 2.2),
    "strike": Action("Winds up, and lunges.", 1.4),
    "transform": Action("Crouches, and then rises into the air with its arms flung open.", 3.0),
    "walk": Action("Walks.", travels=True),
    "carry": Action("Walks, holding something before it.", travels=True),
    "trudge": Action("Walks slowly, bent against the wind.", travels=True),
    "run": Action("Runs.", travels=True),
    "leap": Action("Runs, and leaps.", 1.8, travels=True),
    "swim": Action("Swims on the spot."),
    "fly": Action("Hangs in the air."),
}
