"""The places that `rift`, `terrain`, `void` and `wreckage` fly through, and the scenery in them."""
