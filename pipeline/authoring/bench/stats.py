"""Brightness and chroma statistics of a picture."""

import numpy as np
from coloraide.spaces.oklab import LMS3_TO_OKLAB, XYZD65_TO_LMS
from coloraide.spaces.srgb_linear import RGB_TO_XYZ

from songstage.engine.colour import LINEAR_LIGHT, Pixels, luma
from songstage.engine.metrics.composition import frame_shares
from songstage.engine.spec import Real, Spec

PIXELS_READ = 60_000  # larger pictures are subsampled to about this many


class PictureStats(Spec):
    luma: Real  # the mean, from 0 to 255
    luma_range: tuple[Real, Real]  # the 5th and 95th percentiles
    chroma: Real  # the mean in OKLCH, where grey has 0 and the most vivid colours about 0.3
    chroma_peak: Real  # the 95th percentile
    lit: Real  # shares of the frame, as the composition gate counts them
    clipped: Real

    def lines(self) -> tuple[str, str, str]:
        low, high = self.luma_range
        return (
            f"luma {self.luma:.0f} ({low:.0f} to {high:.0f})",
            f"chroma {self.chroma:.3f} (to {self.chroma_peak:.3f})",
            f"lit {self.lit:.0%}, clipped {self.clipped:.1%}",
        )


def stats_of(rgb: Pixels) -> PictureStats:
    step = max(1, round((rgb[..., 0].size / PIXELS_READ) ** 0.5))
    rgb = rgb[::step, ::step]
    cones = LINEAR_LIGHT[rgb] @ (np.array(XYZD65_TO_LMS) @ RGB_TO_XYZ).T
    chroma, levels = np.linalg.norm(np.cbrt(cones) @ np.array(LMS3_TO_OKLAB)[1:].T, axis=-1), luma(rgb)
    low, high = np.percentile(levels, (5, 95))
    return PictureStats(
        luma=levels.mean(),
        luma_range=(low, high),
        chroma=chroma.mean(),
        chroma_peak=np.percentile(chroma, 95),
        **dict(frame_shares(rgb)),
    )
