// A push into the subject, where an opening with a glowing rim grows until the new shot inside it fills the frame.
#include "transition.glsl"

uniform vec2 outgoing_subject, incoming_subject; // uv
uniform vec3 glow_colour;                        // linear
uniform float sides;                             // of the opening

const float ZOOM = 3.2;      // of the old shot, by the end
const float FURTHEST = 0.7; // the new shot's scale at first
const float LAST_RADIUS = 1.25; // of the distance to the furthest corner, which the ribs must nearly clear
const float RIB_SCALE = 0.87;
const int TAPS = 6, RIBS = 3;

// The distance from the centre, measured in a polygon with bowed sides.
float polygonal(vec2 offset, float turn) {
    float sector = TAU / sides, angle = atan(offset.x, 1e-6 - offset.y) + turn;
    return length(offset) * mix(1.0, cos(mod(angle, sector) - 0.5 * sector), 0.6);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    float rush = progress * progress, arrived = smoothstep(0.25, 0.95, progress);
    vec2 centre = mix(outgoing_subject, incoming_subject, smoothstep(both_show.x, 0.8, progress)), offset = uv - centre;
    float opened = max(progress - both_show.x, 0.0) / (1.0 - both_show.x);
    float radius = LAST_RADIUS * length(extent * (1.0 + abs(2.0 * centre - 1.0))) * opened * mix(0.15, 1.0, square(opened));
    float reach = polygonal(2.0 * extent * offset, 0.5 * way * progress), beyond = (reach - radius) / (radius + 0.25);

    // Near the rim, the old shot is pushed aside. The taps are staggered as the dither is, which hides their steps.
    float zoom = pow(ZOOM, rush), parting = 1.0 - 0.35 * square(radius / max(reach, radius + 1e-4));
    float stagger = fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403))), smear = 0.2 * rush * (1.0 - flatness);
    vec3 before = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float scale = parting * (1.0 - smear * (float(tap) + stagger) / float(TAPS)) / zoom;
        before += light_at(outgoing, outgoing_subject + scale * offset) / float(TAPS);
    }
    vec2 within = incoming_subject + offset / mix(FURTHEST, 1.0, arrived);
    vec3 after = light_at(incoming, within);

    // The opening has depth: ribs of light that recede into it, each fainter than the last.
    float lit = smoothstep(0.0, 0.3, progress) * (1.0 - smoothstep(0.9, 1.0, progress)), edge = mix(0.012 + 0.03 * rush, 0.006, flatness);
    float ribs = 0.0;
    for (int rib = 0; rib < RIBS; rib++) {
        float scale = pow(RIB_SCALE, float(rib)), off = abs(reach - scale * radius) / (radius + 0.25);
        ribs += pow4(scale) * (smoothstep(-edge, edge, 0.012 * scale - off) + (1.0 - flatness) * 0.3 * exp(-25.0 * off));
    }
    after *= 1.0 - 0.55 * lit * smoothstep(0.55 * radius, radius + 1e-4, reach) * (1.0 - flatness);
    // It begins as a spark, since a small hole in a face would look like a mouth.
    after = mix(mix(glow_colour, vec3(1.0), 0.7), after, smoothstep(0.06, 0.3, radius));
    vec3 light = mix(after, before, smoothstep(-edge, edge, beyond + edge * (1.0 - smoothstep(0.0, 0.1, opened))));
    // It lights what is round it, in the old shot's own colours.
    float spill = (1.0 - flatness) * exp(-5.0 * beyond) * step(0.0, beyond);
    light += lit * spill * glow_colour * (0.2 + 1.5 * before) * (1.0 - light);
    return shown(mix(light, mix(glow_colour, vec3(1.0), 0.6 * saturate(ribs) * (1.0 - flatness)), lit * saturate(ribs)));
}
