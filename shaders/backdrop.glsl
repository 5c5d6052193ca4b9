// The soft parts of the sky and the ground. Neither depends on the bodies in front, so this is drawn small.
// Alpha is how clear the view is: of cloud above the horizon, of fog below it.
#include "ground.glsl"
#include "lights.glsl"
#include "skyline.glsl"

uniform sampler2D noise; // billows, the same a step toward the key, and a slope in x and y
uniform sampler2D reflection;
uniform vec3 cloud_colour;
uniform float cloud_cover, cloud_streak;
uniform vec2 cloud_drift;
uniform vec2 shadow_softness;
uniform float ground_wetness, ground_relief;

const int SHADOW_TAPS = 5;
const int REFLECTION_TAPS = 4;

vec4 clouded(vec3 air, vec3 direction) {
    vec2 overhead = direction.xy / (direction.z + 0.11);
    vec2 along_key = vec2(key_across.y, -key_across.x);
    vec2 uv = 0.085 * vec2(dot(overhead, key_across.xy) / cloud_streak, -dot(overhead, along_key)) + cloud_drift;
    vec2 billow = read(noise, uv).xy + 0.22 * (read(noise, 3.7 * uv + cloud_drift).xy - 0.5);
    vec2 thickness = smoothstep(0.0, 0.34, billow - (0.86 - 0.75 * cloud_cover));
    float cover = 0.9 * thickness.x * smoothstep(0.01, 0.12, direction.z);
    // Thin edges that face the key light up; the thick middle stays in shade.
    float lining = saturate(0.55 + 5.0 * (billow.x - billow.y) - 0.55 * thickness.y);
    vec3 lit = 1.15 * air + 0.3 * horizon_root * horizon_root;
    return vec4(mix(air, mix(mix(cloud_colour, air, 0.3), lit, lining), cover), 1.0 - cover);
}

float soft_shadow(vec3 position) {
    vec3 mapped = in_shadow_map(position);
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++)
        lit += textureLod(shadow_map, mapped + vec3(shadow_softness * disc_point(tap, SHADOW_TAPS), 0.0), 0.0);
    return fade_shadow(lit / float(SHADOW_TAPS), mapped);
}

// A rough floor draws reflections out toward the viewer.
vec4 reflected_bodies(vec2 uv, float streak) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < REFLECTION_TAPS; tap++) {
        vec2 offset = vec2(tap % 2 == 0 ? 0.0006 : -0.0006, streak * (float(tap) / float(REFLECTION_TAPS - 1) - 0.5));
        sum += read(reflection, uv + offset / lens);
    }
    return sum / float(REFLECTION_TAPS);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    vec3 view = normalize(ray);
    float on_ground = step(ray.z, 0.0);
    vec3 position = ray * depth_of_ground(ray);
    float distance = length(position);

    // Detail fades before it can shimmer: `grain` is how many metres of ground a hundredth of a radian covers.
    float grain = 0.01 * distance * distance / camera_height;
    vec2 place = position.xy + ground_offset;
    vec4 broad = mix(vec4(0.5, 0.5, 0.0, 0.0), read(noise, place / 160.0), 1.0 / (1.0 + grain / 40.0));
    vec4 fine = mix(vec4(0.5, 0.5, 0.0, 0.0), read(noise, place.yx / 24.0), 1.0 / (1.0 + grain / 3.0));
    float wet = smoothstep(-0.09, 0.09, ground_wetness * 0.9 + 0.05 - broad.x - 0.15 * (fine.x - 0.5));
    vec2 slope = on_ground * (0.6 * broad.zw + 0.4 * fine.wz);

    // The sky is worked out once: as seen, or as the ground mirrors it.
    vec2 ripple = slope * mix(0.03, 0.008, wet);
    vec3 skyward = normalize(vec3(view.xy + 0.4 * ripple * abs(view.z) * 8.0, abs(view.z) * (1.0 + 6.0 * dot(ripple, view.xy))));
    vec3 air = air_colour(skyward);
    vec4 sky = clouded(air, skyward);

    float blur = mix(0.07, 0.012, wet);
    vec3 mirrored = with_disc(sky.rgb, skyward, sky.a * wet, blur);
    mirrored = with_ridges(mirrored, air, bearing_of(skyward), skyward.z, 0.5 * blur);
    vec2 wobble = vec2(dot(ripple, camera_right.xy), dot(ripple, camera_forward.xy)) * saturate(-6.0 * view.z);
    vec4 bodies = reflected_bodies(uv + 0.4 * wobble / lens, mix(0.014, 0.004, wet));
    mirrored = mirrored * (1.0 - bodies.a) + bodies.rgb;

    vec3 normal = normalize(vec3(-0.13 * ground_relief * (1.0 - wet) * slope, 1.0));
    vec2 beneath = (position.xy - hover_shade.xy) / hover_shade.z;
    float open = 1.0 - 0.75 / square(1.0 + square(dot(beneath, beneath)));
    float lit = soft_shadow(position);
    // A low sun is lifted, as dust scatters it forward, or the ground would hardly show its shadows.
    float sunned = saturate(dot(normal, key_direction) + 0.2) * lit;
    vec3 light = open * (0.75 * fill_colour + 0.36 * key_colour * sunned) + lamp_colour * glow_falling_on(position, normal, lamp);
    vec3 ground = ground_colour * (0.8 + 0.25 * broad.x + 0.15 * fine.x) * mix(1.0, 0.6, wet) * light;
    float glare = 1.0 / (1.0 + 14.0 * (1.0 - dot(reflect(view, normal), key_direction)));
    ground += key_colour * lit * (1.0 - wet) * 0.06 * glare * glare;
    float polish = mix(0.06 + 0.3 * ground_wetness, 0.92, wet);
    ground = mix(ground, mirrored * mix(1.0, open, 0.6), polish * fresnel(-view.z, 0.25));

    float clear = transmittance(distance, 0.0);
    vec3 fog = air_colour(normalize(vec3(view.xy, 0.0)));
    return mix(sky, vec4(mix(fog, ground, clear), clear), on_ground);
}
