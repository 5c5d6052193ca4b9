"""The sky, lights, fog and materials of one shot. Each field is a shader uniform."""

from typing import Literal

from songstage.engine.spec import Real, Spec, Triple

Skyline = Literal["hills", "peaks", "mesas", "spires", "sea"]
Ground = Literal["slate", "dunes", "plates"]
Medium = Literal["ink_wash", "cut_paper", "pixel_art", "monochrome", "print"]  # the files in shaders/media/


class Lighting(Spec):
    printed: bool = False  # flat inks on paper instead of light
    boundless: bool = False  # no ground, and sky in every direction
    planet_radius: Real = 0.75  # radians; only a boundless sky has a planet
    ringed: bool = False
    ink_colour: Triple = (0, 0, 0)
    medium: Medium | None = None  # redraws the lit picture
    inks: tuple[Triple, ...] = ()  # the medium's accent, and then the colours that its file describes

    zenith_colour: Triple
    sky_colour: Triple
    horizon_colour: Triple
    halo_colour: Triple  # the air around the key light
    cloud_colour: Triple
    cloud_cover: Real
    cloud_streak: Real = 1.0  # above 1 stretches clouds into bands
    star_power: Real = 0.0

    key_colour: Triple
    key_elevation: Real  # radians
    key_aside: Real = 0.0  # radians from straight behind the subject; 0 keeps the disc in frame
    fill_colour: Triple
    disc_colour: Triple  # of the sun or the moon
    disc_radius: Real  # radians
    disc_bite: tuple[Real, Real] = (0.0, 0.0)  # offset and radius of a covering disc, in disc radii

    skyline: Skyline = "hills"
    ridge_colour: Triple
    ridge_height: Real  # radians
    fog_density: Real  # per metre, at the ground
    fog_height: Real  # metres over which it thins by half
    fog_start: Real = 0.0  # metres of clear air, if that is further than the subject
    motes: Real = 1.0  # scales the number of particles in a particle layer
    shaft_power: Real = 0.0
    bloom_power: Real

    ground: Ground = "slate"
    vein_colour: Triple = (0, 0, 0)  # what shines in the cracks between plates
    ground_colour: Triple
    ground_wetness: Real
    ground_relief: Real
    chop: Real = 1.0  # the size of waves on wet ground; 1 is a puddle's

    body_colour: Triple
    trim_colour: Triple
    glow_colour: Triple
    gloss: Real

    @property
    def drawn(self) -> bool:
        """Whether the picture is inks or paper, with no soft shading for captions to match."""
        return self.printed or self.medium is not None
