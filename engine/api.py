"""All that a user's scene, location or actor needs, as one import. docs/reference/ describes each name."""

from functools import partial

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, circle, orbit, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import painted
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.audio.signals import BASS, CHORD, CRASH, HAT, HIGH, KICK, LEAD, LOW, MID, SNARE, TOM
from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.card import LocationCard, Param, SceneCard
from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.place import Place
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import all_lights, lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.plugin_loader import read
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.sets.layout import detail_in_shot, lattice_points, out_of_the_way
from songstage.engine.transforms import aimed, placed, rotation, scaling, translation, vectors

Card = partial(SceneCard, name="", family="stage")  # the loader names a scene after its file
Location = LocationCard

__all__ = [  # noqa: RUF022  (in the order of the manual)
    "Card", "Param", "Frame", "Rig", "Subject", "CameraPath",
    "lattice_points", "out_of_the_way", "detail_in_shot",
    "BodyPlan", "Mounted", "circle", "turn", "slide", "orbit", "massing", "Manifold", "painted",
    "BODY", "TRIM", "GLOW", "LOW", "MID", "HIGH", "X", "Y", "Z", "TAU",
    "KICK", "SNARE", "HAT", "TOM", "CRASH", "BASS", "CHORD", "LEAD",
    "Rng", "read", "np", "lerp", "smoothstep", "vectors", "rotation", "translation", "scaling",
    "Location", "Place", "Vantage", "Illumination", "Gobo", "Prop", "Particles", "lamps", "spots",
    "all_lights", "Material", "Texture", "materials", "shapes", "joined", "smooth_noise", "placed", "aimed",
]  # fmt: skip
