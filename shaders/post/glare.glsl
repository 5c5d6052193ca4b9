// The last step up the bloom pyramid, with the shafts added.
#include "bloom.glsl"

uniform sampler2D bloom, shafts;
uniform float bloom_power;

vec4 shade(ivec2 pixel, vec2 uv) { return bloom_power * upsampled(bloom, pixel, uv) + read(shafts, uv); }
