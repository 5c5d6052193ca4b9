"""The base class and number types of the immutable, hashable data that stages pass to each other."""

import hashlib
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

# Rounding keeps a last-bit difference between CPUs out of every hash. Adding zero turns -0.0 into 0.0.
Real = Annotated[float, AfterValidator(lambda value: round(value, 4) + 0.0)]
Triple = tuple[Real, Real, Real]


class Spec(BaseModel):
    """Immutable data that survives JSON unchanged."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()
