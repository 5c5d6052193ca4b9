"""The ring that a wreck's rib is a sector of. Scenes read this, and must not import the modelling."""

RIBS_IN_A_RING = 14
RIB_RADIUS = 4.5  # in the rib's own units
