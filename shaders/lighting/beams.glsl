// Single scattering in haze: the key's shafts, and each lamp's glow or beam in closed form. Alpha is the ray's depth.
#include "air.glsl"
#include "lit_air.glsl"

uniform sampler2D key_in_air;
uniform vec3 shaft_light;

// Henyey and Greenstein's phase function at g = 0.45, scaled to 1 at right angles to the light.
float forward_scattering(float cosine) {
    float spread = 1.0 - 0.748 * cosine; // 2g / (1 + g^2)
    return inversesqrt(spread) / spread;
}

vec3 key_shafts(ivec2 pixel, float depth) {
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            vec4 there = texelFetch(key_in_air, clamp(pixel + ivec2(x, y), ivec2(0), ivec2(target_size) - 1), 0);
            sum += vec4(there.rgb, 1.0) * sqrt(depth_weight(there.a, depth));
        }
    return sum.rgb / sum.a;
}

const int MOST_BEAMS = 32;

uniform int beam_count;
uniform vec4 beam_places[MOST_BEAMS];  // the position, and the reach
uniform vec4 beam_cones[MOST_BEAMS];   // the axis, and the cosine of the half angle
uniform vec4 beam_colours[MOST_BEAMS];

// The angle of (x, y), within 0.01 radians: a cubic in a ratio that runs from -1 to 1 over each quarter turn.
float quick_atan(float y, float x) {
    float ratio = (abs(x) - abs(y)) / (abs(x) + abs(y) + 1e-9);
    float angle = 0.125 * TAU + (0.1963 * ratio * ratio - 0.9817) * ratio;
    return (y < 0.0 ? -1.0 : 1.0) * (x < 0.0 ? 0.5 * TAU - angle : angle);
}

// The integral of 1 / distance^2 over the part of a ray inside a cone. Seen from the lamp, the ray sweeps an angle
// about its nearest point, and the integral is the angle swept inside the cone over that point's distance.
float light_along(vec3 view, float distance, vec4 place, vec4 cone) {
    float along = dot(view, place.xyz);
    vec3 nearest = along * view - place.xyz;
    float miss = length(nearest) + 1e-4;
    vec2 swept = vec2(quick_atan(-along, miss), quick_atan(distance - along, miss));

    vec2 axis = vec2(dot(nearest, cone.xyz) / miss, dot(view, cone.xyz)); // in the plane of the ray and the lamp
    float closest = length(axis) + 1e-6; // the cosine of that plane's angle to the axis
    float middle = quick_atan(axis.y, axis.x);
    float half_angle = cone.w < -0.5 ? TAU : quick_atan(sqrt(max(square(closest) - square(cone.w), 0.0)), cone.w);
    vec2 inside = clamp(middle + vec2(-half_angle, half_angle), swept.x, swept.y);

    float soft_edge = cone.w < -0.5 ? 1.0 : saturate(2.0 * (closest - cone.w) / (1.0 - cone.w));
    // The distance to the middle of the lit part, with a parabola for the cosine. The light ends at four reaches.
    float reaches = miss / (place.w * max(1.0 - square((inside.x + inside.y) * 2.0 / TAU), 0.02));
    return soft_edge * (inside.y - inside.x) * place.w / (0.06 + miss / place.w) * square(saturate(1.0 - square(reaches) / 16.0));
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv), view = normalize(ray), light = vec3(0.0);
    float depth = texelFetch(key_in_air, pixel, 0).a;
#if defined(SHAFTS)
    light = shaft_light * key_shafts(pixel, depth) * forward_scattering(dot(view, key_direction));
#endif
#if defined(BEAMS)
    for (int index = 0; index < beam_count; index++)
        light += beam_colours[index].rgb * light_along(view, depth * length(ray), beam_places[index], beam_cones[index]);
#endif
    return vec4(light, depth);
}
