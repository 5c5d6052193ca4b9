"""Actor specs and the solid modelling that bakes them to meshes."""
