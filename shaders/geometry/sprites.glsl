// Particles that drift through a box, as camera-facing quads. The vertex shader builds them from gl_VertexID.
#include "lights.glsl"

uniform vec3 sprite_colour;

#if defined(VERTEX_STAGE)
uniform vec3 sprite_low, sprite_box; // the box's corner and its size
uniform vec3 sprite_travel;          // in boxes, wrapped at 4
uniform vec3 sprite_streak;          // metres
uniform float sprite_radius, sprite_wander, sprite_phase, sprite_opacity, sprite_in_key, aperture;
uniform int sprite_seed;

out vec2 on_sprite;
flat out float opacity, brightness, blur;

void main() {
    int index = gl_VertexID / 6, corner = gl_VertexID % 6;
    vec3 start = cell_noise(ivec2(index, sprite_seed)), own = cell_noise(ivec2(index, sprite_seed + 1));
    // Speeds are whole quarters and frequencies whole numbers, so that nothing jumps when the uniforms wrap.
    vec3 in_box = fract(start + sprite_travel * (0.75 + 0.25 * floor(3.0 * own.x)));
    vec3 swing = sin(sprite_phase * floor(5.0 + 8.0 * own) + TAU * start.yzx);
    vec3 centre = sprite_low + sprite_box * in_box + sprite_wander * swing;
    float depth = max(dot(centre, camera_forward), NEAR);

    // A sprite that is out of focus, or under a pixel, is widened, and fades to conserve its energy.
    float radius = sprite_radius * (0.5 + own.y), defocus = 0.012 * aperture * abs(depth - sharp_distance);
    float drawn = max(length(vec2(radius, defocus)), 1.2 * pixel_angle * depth);
    vec2 streak = 0.5 * sprite_streak * mat2x3(camera_right, camera_up);
    vec2 half_size = vec2(drawn + length(streak), drawn), along = normalize(streak + vec2(1e-9, 0.0));
#if defined(FLAKE)
    along = normalize(swing.xy + 1e-4);
    half_size.y *= 0.2 + 0.45 * abs(sin(60.0 * sprite_phase + TAU * own.z));
#endif
    vec3 to_side = min(in_box, 1.0 - in_box);
    opacity = sprite_opacity * smoothstep(0.0, 0.05, min(to_side.x, min(to_side.y, to_side.z))) * smoothstep(0.6, 1.4, depth);
    opacity *= square(radius / drawn) * transmittance(length(centre), altitude(centre));
    opacity *= mix(1.0, soft_shadow(centre, 1), sprite_in_key);
    brightness = 0.5 + own.z, blur = mix(1.0, 0.3, radius / drawn);

    on_sprite = 2.0 * vec2(corner == 1 || corner > 3, corner == 2 || corner == 3 || corner == 5) - 1.0;
    vec2 offset = mat2(along, -along.y, along.x) * (on_sprite * half_size);
    gl_Position = project(centre + mat2x3(camera_right, camera_up) * offset);
}
#else
in vec2 on_sprite;
flat in float opacity, brightness, blur;
out vec4 result;

void main() {
    float radius = length(on_sprite), cover = saturate((1.0 - radius) / blur);
#if defined(DOT)
    cover *= 1.0 - 0.6 * radius;
#elif defined(RING)
    cover *= mix(0.1 + pow4(radius) * 1.6, 1.0, saturate(2.0 * blur - 1.0));
#endif
    // Bright sprites stay visible when faint, so the fade comes before the squeeze.
    vec3 light = squeeze(sprite_colour * brightness * opacity * cover);
    float covered = max(opacity * cover, peak(light));
    result = vec4(light, min(covered, 1.0));
}
#endif
