"""What the user can ask of the director."""

from typing import Literal

from songstage.engine.spec import Spec


class SectionSteering(Spec):
    scene: str | None = None
    reroll: int = 0


class Repertoire(Spec):
    """The scenes that a song may be given. One that is pinned is shown whatever these say."""

    use: tuple[str, ...] = ()  # none means all
    avoid: tuple[str, ...] = ()
    add: tuple[str, ...] = ()  # the user's own, which join the casting

    def allows(self, scene: str) -> bool:
        return scene not in self.avoid and (scene in (*self.use, *self.add) or not self.use)


class Steering(Spec):
    scene: str | None = None
    scenes: Repertoire = Repertoire()
    director: str | None = None
    intensity: float | None = None  # 0 to 1
    motion: Literal["full", "calm"] = "full"
    story: bool = True  # off holds one tension and one palette, as a baseline for the variety report
    sections: dict[int, SectionSteering] = {}  # noqa: RUF012  (pydantic copies defaults)


class Effects(Spec):
    """Switches for what the story may call for."""

    depth_of_field: bool = True
    occlusion: bool = True
    haze: bool = True
