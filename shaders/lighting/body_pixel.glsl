// One pixel of the G-buffer.
#include "shading.glsl"

uniform sampler2D depths, normals, albedos;
uniform float shadow_texel;
uniform float posterising;

#if !defined(SHADOW_TAPS)
#define SHADOW_TAPS 1
#endif

struct BodyPixel {
    vec3 position, normal, albedo;
    float depth, glow;
    float line; // the fraction covered by an edge's line
    float lit;  // the key light's visibility
};

bool is_body(ivec2 pixel) { return texelFetch(depths, pixel, 0).x > 0.0; }

BodyPixel body_pixel(ivec2 pixel, vec2 uv) {
    vec4 normal_and_glow = texelFetch(normals, pixel, 0), albedo_and_line = texelFetch(albedos, pixel, 0);
    float depth = texelFetch(depths, pixel, 0).x;
    vec3 position = ray_at(uv) * depth, normal = normal_and_glow.xyz;
    // Against shadow acne: off the surface on the side that faces the key, since a leaf is lit from either.
    vec3 offset = shadow_texel * (2.5 * sign(dot(normal, key_direction)) * normal + key_direction);
    vec3 albedo = albedo_and_line.rgb * albedo_and_line.rgb;
    return BodyPixel(position, normal, albedo, depth, normal_and_glow.w, albedo_and_line.a, soft_shadow(position + offset, SHADOW_TAPS));
}

// Moves a tone toward the nearest of four flat levels, by the amount `posterising`.
float posterised(float tone) {
    float steps = 3.0 * tone;
    return mix(tone, (floor(steps) + smoothstep(0.44, 0.56, fract(steps))) / 3.0, posterising);
}
