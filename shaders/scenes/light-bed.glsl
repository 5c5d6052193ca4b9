/* card
family = "organic"
about = "Banks of mist in the dark, lit and pushed aside by three swarms of lights."
consumes = ["low", "mid", "tension"]
traits = ["intricate", "solid"]
dark = true
blend = "screen"
size = 0.33
detail = true
hosts = 0.75
suits = { angular = 0.35, solid = 0.4, harshness = 0.2 }
tags = ["firefly", "aurora", "underwater", "abstract"]
tension = 0.3
repertoire = 0
worlds = { poster = 0.4, gallery = 0.5, saltflat = 0.5 }

[params]
mist = { range = [0.2, 0.8], default = 0.5, about = "How much of the space the banks fill.", drive = "solid", swing = 0.3 }
curl = { range = [0.2, 1.2], default = 0.75, about = "How torn their edges are.", drive = "intricate", swing = 0.4 }
glow = { range = [0.4, 2], default = 1.1, about = "How brightly the swarms shine.", drive = "tension", swing = 0.25 }
trail = { range = [0.05, 0.6], default = 0.3, about = "A trail's length, in turns.", drive = "tension", swing = 0.4 }
orbit = { range = [0.03, 0.4], default = 0.14, about = "The swarms' turns for each second of sound.", rate = true, clock = "mid" }
drift = { range = [0, 0.06], default = 0.02, about = "How fast the banks roll.", rate = true }
*/

// Coordinates are those of `at.p`, with z pointing away from a camera that is EYE in front of the subject.
const float EYE = 6.0, NEAREST = -1.4, FARTHEST = 4.2;
const int SLICES = 22, EMITTERS = 6;

// Each emitter orbits its swarm's axis on its own ring, so a trail is an arc, and a pixel tests only the nearest ring.
const float INNERMOST = 0.55, RING_GAP = 0.11;

struct Swarm {
    vec2 centre;
    mat2 axes; // its plane's axes, projected onto the frame
    float depth;
    vec3 colour;
    float start;
};

// A parabolic approximation of sin(TAU * turns): within 6%, at a fifth of the cost.
vec3 wave(vec3 turns) {
    vec3 x = fract(turns) - 0.5;
    return x * (16.0 * abs(x) - 8.0);
}

float warmth(vec3 colour) { return (colour.r - colour.b) / peak(colour); }

// The warm swarm circles the subject, and the cool ones keep to the rest of the frame.
Swarm swarm(const int index) {
    bool accent_is_warm = warmth(accent_colour) > warmth(light_colour) - 0.2;
    vec3 warm = accent_is_warm ? accent_colour : light_colour, other = accent_is_warm ? light_colour : accent_colour;
    vec3 colour = index == 0 ? warm : index == 1 ? shade_colour : mix(shade_colour, other, 0.6);

    vec3 sway = wave(0.25 * phase.drift * vec3(4.0, 3.0, 5.0) + place_seed.xyz + 0.37 * float(index));
    vec2 lean = normalize(vec2(1.0, (index == 1 ? -0.35 : 0.3) + 0.25 * sway.x));
    float open = 0.45 + 0.12 * sway.y, width = vec3(1.25, 1.05, 0.9)[index];
    vec2 middle = -framing_shift / framing_scale;
    vec2 centre = index == 0 ? vec2(0.0, -0.1) : index == 1 ? vec2(2.1 * middle.x, 0.7) : vec2(0.5 * middle.x, -1.05);
    mat2 axes = width * mat2(lean, open * vec2(-lean.y, lean.x));
    return Swarm(centre + 0.18 * sway.zx, axes, vec3(0.8, 2.4, 1.6)[index], colour / peak(colour), place_seed[index]);
}

// Inner rings mostly turn faster. Speeds are multiples of 1/256, so nothing jumps when the phase wraps.
vec3 turns_of(Swarm it, vec3 ring) {
    return phase.orbit * (320.0 - ring * (41.0 - 3.0 * ring)) / 256.0 + it.start + 0.382 * ring * ring;
}

// Even rings follow the low band, and odd rings the middle band.
vec3 power_of(vec3 ring) {
    return param.glow * (1.0 - 0.5 * wind_up) * (0.75 + 0.5 * mix(vec3(accent.x), vec3(accent.y), mod(ring, 2.0)));
}

// A ray's closest approach to three emitters: the depth of each, and the squared distance.
struct Approach { vec3 depth, gap2; };

Approach closest_approach(Swarm it, vec3 ring, vec2 point) {
    vec3 turns = turns_of(it, ring), radius = INNERMOST + RING_GAP * ring;
    vec3 across = radius * wave(turns + 0.25), along = radius * wave(turns);
    vec3 x = it.centre.x - point.x + across * it.axes[0].x + along * it.axes[1].x;
    vec3 y = it.centre.y - point.y + across * it.axes[0].y + along * it.axes[1].y;
    return Approach(it.depth + along, square(1.0 + it.depth / EYE) * (x * x + y * y) + 0.1);
}

vec3 nearness(Approach it, float depth) { return 1.0 / (it.gap2 + (depth - it.depth) * (depth - it.depth)); }

// The mist's density, positive inside a bank. Each octave is domain-warped by the one before, which makes wisps.
float banks(vec3 position) {
    const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    vec3 q = position * vec3(0.17, 0.17, 0.3) + place_seed.wzy;
    vec3 large = wave(TURN * q + phase.drift);
    vec3 medium = wave(2.3 * q.yzx + 0.22 * large - phase.drift);
    vec3 small = wave(4.7 * q * TURN + 0.25 * medium.zxy + 2.0 * phase.drift);
    vec3 fine = wave(11.3 * q.zxy + 0.3 * small), finest = wave(23.0 * q + 0.3 * fine.yzx);
    float torn = 0.5 * dot(medium, large.yzx) + 0.3 * dot(small, medium.yzx) + 0.17 * dot(fine, small.zxy) + 0.09 * dot(finest, fine.zxy);
    return 0.55 * dot(large, vec3(1.0, 0.8, 0.6)) + param.curl * torn + 2.0 * param.mist - 1.0;
}

// Returns the light that the mist scatters, and its mean transmittance.
vec4 scene(Point at) {
    const vec3 INNER = vec3(0.0, 1.0, 2.0), OUTER = vec3(3.0, 4.0, 5.0);
    const float SLICE = (FARTHEST - NEAREST) / float(SLICES);
    Swarm a = swarm(0), b = swarm(1), c = swarm(2);
    vec3 inner_power = power_of(INNER), outer_power = power_of(OUTER);
    Approach a_in = closest_approach(a, INNER, at.p), b_in = closest_approach(b, INNER, at.p), c_in = closest_approach(c, INNER, at.p);
    Approach a_out = closest_approach(a, OUTER, at.p), b_out = closest_approach(b, OUTER, at.p), c_out = closest_approach(c, OUTER, at.p);

    // The mist is fixed in the world, so it shows parallax as the camera orbits.
    vec3 forward = normalize(-eye), right = normalize(cross(forward, vec3(0.0, 0.0, 1.0)));
    vec3 origin = at.p.x * right + at.p.y * cross(right, forward), heading = forward + origin / EYE;

    vec3 scattered = vec3(0.0); // from each swarm
    float clear = 1.0, clear_to_swarms = 0.0;
    for (int slice = 0; slice < SLICES; slice++) {
        float share = (float(slice) + 0.5) / float(SLICES), depth = mix(NEAREST, FARTHEST, share);
        vec3 lit = vec3(
            dot(nearness(a_in, depth), inner_power) + dot(nearness(a_out, depth), outer_power),
            dot(nearness(b_in, depth), inner_power) + dot(nearness(b_out, depth), outer_power),
            dot(nearness(c_in, depth), inner_power) + dot(nearness(c_out, depth), outer_power));
        float inside = banks(origin + depth * heading) - 0.07 * (lit.x + lit.y + lit.z) / param.glow + 0.7 * share - 0.45;
        float absorbed = clear * 0.5 * smoothstep(0.0, 0.3, inside);
        // Approximate self-shadowing: light falls off faster than the inverse square, and a bank is brightest at its surface.
        vec3 reaching = lit * lit * (lit + 0.5) / (1.0 + lit * lit * (0.05 + 0.004 * lit));
        scattered += reaching * (absorbed / (1.0 + 5.0 * inside * inside) + 0.004 * clear);
        clear -= absorbed;
        clear_to_swarms += clear / float(SLICES);
    }
    // Dim light takes the palette's shade colour, because dim orange looks brown.
    scattered *= 0.022;
    vec3 bright = scattered * scattered / (scattered + 0.06);
    return vec4(mat3(a.colour, b.colour, c.colour) * bright + b.colour * dot(scattered - bright, vec3(0.6)), clear_to_swarms);
}

// The emitter on the nearest ring, and its trail. Both keep their width, whatever the slant of the plane.
vec3 streak(Swarm it, Point at) {
    mat2 to_plane = inverse(it.axes);
    vec2 place = to_plane * (at.p - it.centre);
    float radius = length(place) + 1e-5, ring = clamp(round((radius - INNERMOST) / RING_GAP), 0.0, float(EMITTERS - 1));
    float behind = fract(turns_of(it, vec3(ring)).x - atan(place.y, place.x) / TAU + 0.05) - 0.05;
    float off_ring = radius - INNERMOST - RING_GAP * ring;
    vec2 outward = place / radius;

    float fading = saturate(1.0 - behind / param.trail) * smoothstep(-0.004, 0.002, behind);
    float width = max(0.009, 1.5 * at.pixel);
    float line = square(saturate(1.0 - square(off_ring / (width * length(outward * to_plane))))) * 0.009 / width;
    vec2 from_head = it.axes * (off_ring * outward + TAU * behind * radius * vec2(outward.y, -outward.x));
    float reach = max(0.035, 3.0 * at.pixel);
    float head = pow4(saturate(1.0 - length(from_head) / reach)) * square(0.035 / reach);
    return power_of(vec3(ring)).x * (1.8 * it.colour * line * fading * fading * fading + 16.0 * head * (it.colour + 0.3));
}

// For printed worlds: light as two halftone layers over dark ink.
vec3 in_ink(vec3 light, vec2 uv) {
    float tone = sqrt(peak(light));
    vec3 hue = light / (peak(light) + 1e-5);
    vec3 colour = mix(0.6 * ink_colour, 0.13 * hue, fill(saturate(4.0 * tone - 0.25), uv));
    return mix(colour, 0.55 * hue, fill(saturate(2.5 * tone - 0.9), uv));
}

vec4 detail(Point at, vec4 mist) {
    vec3 streaks = (0.1 + mist.a) * (streak(swarm(0), at) + streak(swarm(1), at) + streak(swarm(2), at));
    if (printed) return vec4(mix(in_ink(mist.rgb, at.uv), ramp(1.0), saturate(1.5 * peak(streaks))), 1.0);
    return vec4(mist.rgb + streaks, 1.0);
}
