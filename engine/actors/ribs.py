"""The ring that a wreck's rib is a sector of. Apart from wreck.py, so that scenes import no modelling."""

RIBS_IN_A_RING = 14
RIB_RADIUS = 4.5  # in the rib's own units
