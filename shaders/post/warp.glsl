// The lens warp of an accent.

uniform float warp;

// 0 at the frame's centre, and 1 in its corners.
float cornerness(vec2 uv) { return 2.0 * dot(uv - 0.5, uv - 0.5); }

vec2 warped(vec2 uv) { return 0.5 + (uv - 0.5) * (1.0 - warp * (1.0 - cornerness(uv))); }
