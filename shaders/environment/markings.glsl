// Lines on the ground. Each pattern returns its darkening in x and its glow in y.
#include "camera.glsl"
#include "common.glsl"
#include "ground.glsl"
#include "lines.glsl"

uniform float marking_spacing, marking_wave, marking_power;

// A travelling pulse with a sharp front and a long tail. It moves out one wavelength per unit of `marking_wave`.
float crest(float crests_out) {
    float behind = fract(marking_wave - crests_out);
    return pow4(1.0 - behind) * smoothstep(0.0, 0.04, behind);
}

// `position` is relative to the camera. The columns of `pixel` are its derivatives for one pixel right and one up.
vec2 pattern(vec2 position, mat2 pixel) {
    vec2 local = (position - hover_shade.xy) / marking_spacing;
    vec2 grid = (position + ground_offset) / marking_spacing;
    vec2 footprint = (abs(pixel[0]) + abs(pixel[1])) / marking_spacing + 1e-5;
#if defined(PATTERN_RINGS)
    float radius = length(local);
    vec2 outward = abs(local / radius * pixel) / marking_spacing;
    float blur = outward.x + outward.y + 1e-5;
    float rings = lines(radius, 0.016, blur) + 1.5 * line(radius - 1.9, 0.05, blur);
    return rings * vec2(1.0, (0.25 + 2.0 * crest(radius / 14.0)) / (1.0 + 0.02 * radius * radius));
#elif defined(PATTERN_RANKS)
    // A channel of light either side of each rank.
    float rails = lines(grid.y + 0.42, 0.005, footprint.y) + lines(grid.y + 0.58, 0.005, footprint.y);
    return rails * vec2(1.0, 0.5 + 1.6 * crest(abs(local.x) / 3.0));
#elif defined(PATTERN_ROAD)
    float road = saturate(0.5 + (2.0 - abs(local.y)) / footprint.y);
    float kerbs = line(abs(local.y) - 2.0, 0.05, footprint.y);
    float dashes = line(local.y, 0.03, footprint.y) * lines(grid.x / 4.0, 0.4, footprint.x / 4.0);
    float mesh = (1.0 - road) * max(lines(grid.x / 2.0, 0.012, footprint.x / 2.0), lines(grid.y, 0.016, footprint.y));
    float light = 1.6 * kerbs + 0.9 * dashes + mesh * (0.3 + 1.2 * crest(abs(local.y) / 16.0));
    return vec2(0.75 * road + mesh, light);
#elif defined(PATTERN_STREETS)
    // In metres from the middle of the nearest street each way, as engine/scenes/sets/streets.py lays them out.
    const float KERB = 7.0, FOOTPATH = 10.2, FRONTAGE = 14.0;
    vec2 from_middle = marking_spacing * abs(fract(grid + 0.5) - 0.5), blur = marking_spacing * footprint;
    bool along_x = from_middle.y < from_middle.x;
    vec2 street = along_x ? from_middle : from_middle.yx; // along it and across it
    vec2 street_blur = along_x ? blur : blur.yx;
    float road = saturate(0.5 + (KERB - street.y) / street_blur.y), between = saturate(0.5 + (street.x - FRONTAGE) / street_blur.x);
    float zebra = line(street.x - FOOTPATH, 3.4, street_blur.x) * lines(street.y / 1.2, 0.5, street_blur.y / 1.2);
    float joints = max(lines(street.x / 1.75, 0.03, street_blur.x / 1.75), lines(street.y / 1.75, 0.03, street_blur.y / 1.75));
    float kerb = line(street.y - KERB, 0.14, street_blur.y), middle = line(street.y - 0.22, 0.07, street_blur.y) * between;
    float from_shops = pow4(saturate(1.0 - (FRONTAGE - street.y) / 7.0));
    float running = 0.25 + 0.9 * crest(length(position) / 90.0);
    return vec2(mix(0.8 * joints, 0.8 - 0.8 * zebra, road), (kerb + 0.7 * middle) * running + 0.07 * from_shops + 0.035 * zebra * road);
#else
    return vec2(0.0);
#endif
}

vec2 markings(vec3 ray) {
    float depth = depth_of_ground(ray);
    vec2 run = ray.xy / min(ray.z, -1e-4);
    mat2 pixel = depth * pixel_angle * mat2(camera_right.xy - run * camera_right.z, camera_up.xy - run * camera_up.z);
    return pattern(ray.xy * depth, pixel) * vec2(1.0, marking_power);
}
