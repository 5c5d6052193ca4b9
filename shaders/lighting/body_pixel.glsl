// One pixel of the G-buffer.
#include "surface.glsl"

uniform sampler2D depths, normals, albedos;
uniform float shadow_texel;
uniform float posterising;

struct BodyPixel {
    Surface surface;
    vec3 position;
    float depth;
    float line; // the fraction covered by an edge's line
    float lit;  // the key light's visibility
};

bool is_body(ivec2 pixel) { return texelFetch(depths, pixel, 0).x > 0.0; }

BodyPixel body_pixel(ivec2 pixel, vec2 uv) {
    vec4 normal_and_glow = texelFetch(normals, pixel, 0), albedo_and_line = texelFetch(albedos, pixel, 0);
    Surface surface = Surface(normal_and_glow.xyz, albedo_and_line.rgb * albedo_and_line.rgb, normal_and_glow.w);
    float depth = texelFetch(depths, pixel, 0).x;
    vec3 position = ray_at(uv) * depth;
    float lit = soft_shadow(position + shadow_texel * (2.5 * surface.normal + key_direction), 1); // offset against shadow acne
    return BodyPixel(surface, position, depth, albedo_and_line.a, lit);
}

// Moves a tone toward the nearest of four flat levels, by the amount `posterising`.
float posterised(float tone) {
    float steps = 3.0 * tone;
    return mix(tone, (floor(steps) + smoothstep(0.44, 0.56, fract(steps))) / 3.0, posterising);
}
