// The inputs of every shader and particle scene. docs/reference/shaders.md describes them, and engine/render/scene_uniforms.py sets them.
#include "surface.glsl"
#include "ink.glsl"

const bool printed = PRINTED;
const int lattice = LATTICE;

uniform float time, progress;             // since the shot began: in seconds, and from 0 to 1
uniform float song_time, beats, bars, steps; // since the song began, wrapped at WRAP
uniform float step_seconds;               // 0 if the music has no beat
uniform vec3 level, hit, presence, accent; // for the low, middle and high bands
uniform float grip, impact, wind_up, tension, growth, liveliness, haste;

uniform struct Traits { float angular, intricate, solid, radiant, pace, steadiness, mood, electronic, harshness, swing, space; } trait;
uniform vec4 song_seed, place_seed, shot_seed;
uniform float sides, roundness; // of the protagonist's cross-section
uniform float line_weight;      // in halves of the frame's short side

uniform vec3 zenith_colour, sky_colour, horizon_colour, cloud_colour, body_colour, trim_colour;
uniform vec3 shade_colour, light_colour, accent_colour, ramp_colours[5];

uniform vec2 frame_extent, framing_shift;
uniform float frame_pixel, framing_scale, framing_roll;
uniform vec3 eye;                           // in the subject's space: its centre at 0, its radius 1, z up
uniform float floor_height, subject_radius; // in that space, and in metres
uniform vec3 camera_place;                  // in the world's metres, wrapped at WRAP
uniform bool has_floor;
uniform float ground_luminance; // the approximate luminance of the bottom layer
uniform float opacity;

struct Point {
    vec2 p;      // follows the framing: the subject at 0 with a radius of 1, and y toward the sky
    float pixel; // a pixel's width, in the units of `p`
    vec2 frame;  // fixed to the frame: 0 in the middle, y up, and 1 at the nearer edges
    vec2 uv;     // 0 to 1 from the top left
    vec3 ray;    // the unit direction from `eye`
};

// The song's palette, from its darkest shade at 0 to its palest light at 1.
vec3 ramp(float x) {
    vec3 colour = ramp_colours[0];
    for (int stop = 1; stop < 5; stop++) colour = mix(colour, ramp_colours[stop], saturate(4.0 * x - float(stop - 1)));
    return colour;
}

// The share of a pixel that a shape covers, from the signed distance to its edge.
float cover(float distance, float pixel) { return saturate(0.5 - distance / pixel); }

// A scene that does not ask for these may use their names for itself.
#if defined(CONSUMES_PARTS)
uniform struct Drum { float struck, count; } kick, snare, hat, tom, crash;
uniform struct Pitched { float struck, count, pitch, held; } bass, chord, lead;
uniform struct Music { float minor, phrase, voice, fill, stop, key, minor_key; } music;
uniform vec3 strokes; // `accent`, with every lesser stroke too
#endif

#if defined(CONSUMES_SPECTRUM)
uniform sampler2D spectrum_bands;

// Loudness from 0 to 1, from the lowest band at 0 to the highest at 1.
float spectrum(float place) {
    float bands = float(textureSize(spectrum_bands, 0).x);
    return read(spectrum_bands, vec2((place * (bands - 1.0) + 0.5) / bands, 0.5)).x;
}
#endif

#if defined(CONSUMES_WAVEFORM)
uniform sampler2D waveform_samples;
uniform float waveform_offset;

// The three bands' levels at an offset of up to 2 seconds, then 1 within the song or 0 beyond its ends.
vec4 waveform(float seconds) {
    float from_first = float(WAVEFORM_REACH) + waveform_offset + WAVEFORM_RATE * seconds;
    return read(waveform_samples, vec2((from_first + 0.5) / float(2 * WAVEFORM_REACH + 1), 0.5));
}
#endif

#if defined(CONSUMES_DEPTH)
uniform sampler2D depths;

// Metres along the camera's axis to the models or the floor beneath this layer. The sky is very far.
float scene_depth(vec2 uv) {
    float body = read(depths, uv).x;
    return body > 0.0 ? body : has_floor ? depth_of_ground(ray_at(uv)) : 1e4;
}
#endif

#if defined(CONSUMES_PREVIOUS)
uniform sampler2D history;
uniform float history_kept, frame_seconds;

// The previous frame's light, faded at the rate that removes it within the card's `settle` seconds.
vec3 previous(vec2 uv) { return unsqueeze(history_kept * read(history, uv).rgb); }
#endif
