"""What the user can ask of the director."""

from typing import Literal

from songstage.engine.spec import Spec


class SectionSteering(Spec):
    scene: str | None = None
    reroll: int = 0


class Steering(Spec):
    scene: str | None = None
    motion: Literal["full", "calm"] = "full"
    story: bool = True  # off holds one tension and one palette, as a baseline for the variety report
    sections: dict[int, SectionSteering] = {}  # noqa: RUF012  (pydantic copies defaults)


class Effects(Spec):
    """Switches for what the story may call for."""

    depth_of_field: bool = True
    occlusion: bool = True
    haze: bool = True
