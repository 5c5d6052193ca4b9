// The smooth parts of the sky and the ground. They do not depend on the bodies in front, so they are drawn at reduced size.
// Alpha is transmittance: through cloud above the horizon, and through fog below it.
#include "clouds.glsl"
#include "lamps.glsl"
#include "terrain.glsl"

uniform sampler2D reflection, occlusion;
uniform vec3 vein_colour;
uniform float ground_wetness, ground_relief, chop;

const int REFLECTION_TAPS = 4;

// Samples the mirror pass with a vertical blur, since a rough floor stretches reflections toward the viewer.
vec4 reflected_bodies(vec2 uv, float streak) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < REFLECTION_TAPS; tap++) {
        vec2 offset = vec2(tap % 2 == 0 ? 0.0008 : -0.0008, streak * (float(tap) / float(REFLECTION_TAPS - 1) - 0.5));
        sum += read(reflection, uv + offset / lens);
    }
    return sum / float(REFLECTION_TAPS);
}

vec3 mirrored_in_ground(vec2 uv, vec3 view, vec2 slope, float wet) {
    vec2 tilt = slope * mix(0.02, 0.005 * chop, wet);
    // Waves tilt the reflected ray up and down, which stretches the key's image into a path of glints.
    vec3 skyward = normalize(vec3(view.xy - 3.0 * tilt * view.z, -view.z * exp2(8.7 * chop * chop * dot(tilt, view.xy))));
    vec3 air = air_colour(skyward);
    vec4 sky = clouded(air, skyward);
    float blur = mix(0.06, 0.01, wet);
    vec3 mirrored = with_disc(sky.rgb, skyward, sky.a * wet, blur);
    mirrored = with_ridges(mirrored, air, bearing_of(skyward), skyward.z, 0.5 * blur);
    vec2 wobble = vec2(dot(tilt, camera_right.xy), dot(tilt, camera_forward.xy)) * saturate(-6.0 * view.z);
    vec4 bodies = reflected_bodies(uv + 0.4 * wobble / lens, mix(0.012, 0.005, wet));
    return mirrored * (1.0 - bodies.a) + bodies.rgb;
}

// 1 in a puddle. Water fills the low patches first, and mostly leaves the veins dry.
float wetness(Terrain terrain) {
    float water_depth = ground_wetness * 0.9 + 0.05 - terrain.patches - 0.2 * (terrain.mottle - 0.5);
    return smoothstep(-0.06, 0.06, water_depth) * (1.0 - 0.8 * terrain.vein);
}

vec3 ground_diffuse(vec3 position, vec3 normal, float lit, float open) {
    const float FILL_GAIN = 0.75, KEY_GAIN = 0.36;
    const float KEY_LIFT = 0.22; // added to the cosine, or a low sun would cast barely visible shadows
    float keyed = saturate(dot(normal, key_direction) + KEY_LIFT) * lit;
    return open * (FILL_GAIN * fill_colour + KEY_GAIN * key_colour * keyed) + lamp_colour * glow_falling_on(position, normal, lamp);
}

// The lobe of dry ground's highlight: a half at 22 degrees from the mirror direction.
float ground_specular(vec3 view, vec3 normal) { return 1.0 / (1.0 + 14.0 * (1.0 - dot(reflect(view, normal), key_direction))); }

vec4 ground_at(vec2 uv, vec3 ray) {
    const float BUMP = 0.22, WET_ALBEDO = 0.6, SPECULAR_GAIN = 0.06, F0 = 0.22;
    ray.z = min(ray.z, -1e-4);
    vec3 view = normalize(ray), position = ray * depth_of_ground(ray);
    Terrain terrain = terrain_at(position);
    float wet = wetness(terrain), open = open_beneath(position), lit = soft_shadow(position, 5);
    vec3 normal = normalize(vec3(-BUMP * ground_relief * (1.0 - wet) * terrain.slope, 1.0));

    vec3 albedo = ground_colour * (0.7 + 0.25 * terrain.patches + 0.35 * terrain.mottle) * mix(1.0, WET_ALBEDO, wet);
    Incident lamps = light_of_lamps(position, normal, view, Material(albedo, mix(0.7, 0.25, wet), 0.0, 0.0));
    vec3 ground = albedo * (ground_diffuse(position, normal, lit, open) + lamps.diffuse) + DIELECTRIC_F0 * lamps.specular;
    ground *= mix(0.62, 1.0, smoothstep(0.1, 0.9, length(position) / focus_distance)); // a darker foreground sets off the subject
    float specular = ground_specular(view, normal);
    ground += key_colour * lit * (1.0 - wet) * SPECULAR_GAIN * specular * specular;
#if defined(MIRROR)
    float reflectance = mix(0.06 + 0.3 * ground_wetness, 0.9, wet) * fresnel(-view.z, F0);
    ground = mix(ground, mirrored_in_ground(uv, view, terrain.slope, wet) * mix(1.0, open, 0.6), reflectance);
#endif
    // Glowing veins, faded out near the camera, where their texture is too coarse.
    ground += vein_colour * terrain.vein * smoothstep(0.35, 0.7, terrain.patches) * smoothstep(5.0, 16.0, length(position));
#if defined(OCCLUSION)
    ground *= square(read(occlusion, uv).x);
#endif

    float clear = transmittance(length(position), 0.0);
    return vec4(mix(air_colour(normalize(vec3(view.xy, 0.0))), ground, clear), clear);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    vec3 skyward = normalize(vec3(ray.xy, boundless ? ray.z : abs(ray.z)));
#if defined(SKY) && defined(GROUND)
    return ray.z > 0.0 ? clouded(air_colour(skyward), skyward) : ground_at(uv, ray);
#elif defined(SKY)
    return clouded(air_colour(skyward), skyward);
#else
    return ground_at(uv, ray);
#endif
}
