#include "surface_kind.glsl"

layout(location = 0) out vec4 normal_and_glow;
layout(location = 1) out vec4 albedo_and_line;
layout(location = 2) out vec4 edge_nearness; // left, right, above, below: 1 at the pixel's centre, 0 a pixel away
layout(location = 3) out float depth;
layout(location = 4) out vec4 finish; // roughness, metal, translucency, and a kind from surface_kind.glsl

vec4 finish_of_gloss(float gloss) { return vec4(mix(0.7, 0.25, gloss), 0.0, 0.0, BODY_SURFACE); }
