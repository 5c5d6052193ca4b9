"""A placeholder."""

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe, bound
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.modelling import shapes


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    egg = shapes.sphere(0.1).placed((0.02, 0, build.height_of("head") + 0.08), stretch=(1, 0.8, 1.2))
    return Costume(build, [(bound(egg, build, "head"), fabrics.metal)])
