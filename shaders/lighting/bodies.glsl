// The deferred lighting pass. The result is squeezed light, with the defocus in alpha.
#include "body_pixel.glsl"
#include "lit_air.glsl"
#include "probe.glsl"
#include "surface_kind.glsl"

uniform sampler2D finishes, occlusion, blurred_reflection;
uniform vec3 costume_fill, costume_rim, costume_tint;
uniform vec4 lead_feet; // and their radius
uniform vec3 edge_style; // the weights of three styles of line: worn bevel, dark ink, and glow

// Within 4 m of the ground, the ground hides up to 45% of the sky.
float sky_visibility(float height) { return mix(0.55, 1.0, saturate(0.25 * height)); }

// A bevel catches the key light even when its face is turned away.
float bevel_glint(vec3 normal) { return square(saturate(0.6 + 0.6 * dot(normal, key_direction))); }

// The factor that moves the light's brightness 60% of the way to its posterised value, keeping its hue.
float posterising_gain(vec3 light) {
    float tone = sqrt(dot(light, LUMA)) + 1e-4;
    return square(mix(tone, posterised(2.0 * tone) / 2.0, 0.6) / tone);
}

// Two lights that only a costume gets, so that a dark lead shows anywhere: a soft fill, and a rim from behind.
vec3 costume_light(vec3 albedo, vec3 normal, vec3 view, float open) {
    float grazing = 1.0 + dot(normal, view), toward_fill = dot(normal, fill_direction);
    float rim = smoothstep(0.5, 0.95, grazing) * saturate(0.3 + 0.6 * normal.z - 0.7 * toward_fill);
    vec3 dark = albedo / (1.0 + 5.0 * peak(albedo));
    return open * (dark * costume_fill * square(saturate(0.3 + 0.7 * toward_fill)) + (0.1 + dark) * costume_rim * rim);
}

// Takes a costume into its place: tinted by the air, darker below and on one side, and held back where it is pale.
vec3 costume_shade(BodyPixel body, vec3 diffuse) {
    float low = mix(0.5, 1.0, saturate((body.position.z - lead_feet.z) / 1.3));
    float side = mix(0.45, 1.3, smoothstep(-0.3, 0.8, dot(body.normal, fill_direction)));
    return costume_tint * (low * side / (1.0 + 0.9 * dot(diffuse, LUMA)));
}

// The lamps that a location aims at its lead cast no shadows, so the ground is darkened round its feet.
float contact_shadow(vec3 position) {
    vec3 away = (position - lead_feet.xyz) * vec3(1.0, 1.0, 2.5) / lead_feet.w;
    return 1.0 - 0.72 * square(saturate(1.0 - 0.5 * dot(away, away)));
}

// A level surface at z = 0 mirrors what stands on it, wobbled by its relief. Any other reflects the far surroundings.
vec3 mirrored_light(BodyPixel body, vec3 view, vec2 uv) {
    vec3 far = surroundings(reflect(view, body.normal));
#if defined(MIRROR)
    vec2 tilt = body.normal.xy * mat2(camera_right.xy, camera_forward.xy);
    vec4 near = read(blurred_reflection, uv + tilt * vec2(0.12, 0.4) * saturate(0.1 - 3.0 * view.z) / lens);
    near *= step(abs(altitude(body.position)), 0.015 + 0.001 * body.depth) * step(0.7, body.normal.z);
    far = far * (1.0 - near.a) + near.rgb;
#endif
    return far;
}

vec4 shade(ivec2 pixel, vec2 uv) {
    const float BEVEL_GAIN = 0.07, INK_OPACITY = 0.8, LINE_GLOW = 0.09;
    BodyPixel body = body_pixel(pixel, uv);
    vec4 finish = texelFetch(finishes, pixel, 0);
    vec3 view = normalize(body.position), edge = edge_style * body.line;
    float height = altitude(body.position), open = 1.0;
#if !defined(PROBE)
    open = sky_visibility(height);
#endif
#if defined(OCCLUSION)
    open *= read(occlusion, uv).x;
#endif
    vec3 albedo = mix(body.albedo, sqrt(body.albedo), edge.x); // a worn edge is paler
    Material material = Material(albedo, finish.x, finish.y, finish.z);
    Incident lamps = light_of_lamps(body.position, body.normal, view, material);
    vec3 lit = body.lit * gobo_at(body.position);
    Incident reflected = shade_surface(material, body.position, body.normal, view, lit, open, lamps, mirrored_light(body, view, uv));

    float costume = is_costume(finish.w);
    vec3 light = reflected.diffuse * mix(vec3(contact_shadow(body.position)), costume_shade(body, reflected.diffuse), costume) + reflected.specular;
    light += mix(glow_colour, albedo, glows_in_albedo(finish.w)) * (body.glow + LINE_GLOW * edge.z);
    light += costume * costume_light(albedo, body.normal, view, open);
    light += BEVEL_GAIN * edge.x * key_colour * bevel_glint(body.normal);
#if !defined(PROBE)
    light *= posterising_gain(light);
#endif
    light = mix(fog_colour(view), light * (1.0 - INK_OPACITY * edge.y), transmittance(length(body.position), height));
    // A degenerate triangle can have no normal. `max` drops its NaN, which bloom would spread over the frame.
    return vec4(squeeze(max(light + scattered_light(uv, body.depth), 0.0)), defocus_at(body.depth));
}
