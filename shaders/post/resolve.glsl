// Smooths this sample's edges, and averages it into the ones before it.
#include "accumulate.glsl"
#include "edges.glsl"

vec4 shade(ivec2 pixel, vec2 uv) { return accumulated(pixel, with_smooth_edges(pixel, uv)); }
