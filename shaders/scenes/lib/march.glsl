// Sphere-traces a distance field (Hart 1996) at reduced size, and composites it at full size. See docs/reference/marching.md.
#include "form.glsl"
#include "pigment.glsl"

struct Hit {
    vec3 position, normal, ray;
    float trim, cut; // the weights of those materials; the rest is body
    float edge;      // 1 on a ridge, or on the outline of a printed body
    float open;      // ambient occlusion: 1 is unoccluded
};

// A scene defines these two: the distance and materials, like `form_at`, and a hit's shading, encoded by `coat`.
vec3 solid(vec3 p);
vec3 dress(Hit found, Point at);

const int MOST_STEPS = 56, MOST_LAYERS = 3;
const float BEVEL = 0.007, OCCLUSION_REACH = 0.16;
const float FRINGE = 1.5; // pixels over which coverage falls: wide enough to be interpolated as a straight ramp
const float STEEPNESS = 2.4; // sharpens that ramp to about one full-size pixel

// Encodes shading for the reduced picture: squeezed light or, in a printed world, (tone, shadow, tint minus line).
// Halftoning waits for the full-size pass, where it is sharp.
vec3 coat(vec3 light) { return squeeze(light); }
vec3 coat(vec4 painted, float line) { return printed ? vec3(painted.xy, mix(painted.z, -1.0, line)) : coat(developed(painted, vec2(0.0))); }

// The distances at which a ray enters and leaves an upright ellipsoid. It misses if x > y.
vec2 span_within(vec2 bound, vec3 origin, vec3 ray) {
    vec3 from = origin / bound.xxy, along = ray / bound.xxy;
    float nearest = -dot(from, along) / dot(along, along);
    float inside = 1.0 - dot(from + nearest * along, from + nearest * along);
    float half_chord = sign(inside) * sqrt(abs(inside) / dot(along, along));
    return vec2(max(nearest - half_chord, 0.0), nearest + half_chord);
}

// Four taps on a tetrahedron give the normal, the materials and the curvature; a fifth gives the occlusion.
// They share a loop, so that the field is compiled once and a pixel that hit nothing pays for one tap.
Hit examined(vec3 position, float distance, vec3 ray, float pixel, int taps) {
    float spread = max(0.65 * pixel, printed ? 0.9 * line_weight / framing_scale : BEVEL);
    vec3 slope = vec3(0.0), mean = vec3(0.0), normal = -ray;
    float open = 1.0;
    for (int tap = 0; tap < taps; tap++) {
        vec3 corner = vec3(tap == 0 || tap == 3, tap == 1 || tap == 3, tap == 2 || tap == 3) * 2.0 - 1.0;
        vec3 offset = tap < 4 ? spread * corner : OCCLUSION_REACH * normal;
        vec3 found = solid(position + offset);
        if (tap < 4) slope += corner * found.x, mean += 0.25 * found, normal = normalize(slope + 1e-9);
        else open = saturate(0.25 + found.x / OCCLUSION_REACH);
    }
    return Hit(position, normal, ray, mean.y, mean.z, smoothstep(0.03, 0.3, (mean.x - distance) / spread), open);
}

// Returns the coat premultiplied by coverage, and the coverage. A ray that passes near a surface takes partial
// coverage from it and continues, which antialiases edges against other parts as well as against the sky.
vec4 march(vec3 origin, vec3 ray, vec2 bound, Point at) {
    vec2 span = span_within(bound, origin, ray);
    float t = span.x, fringe = FRINGE * at.pixel, covered = 0.0;
    vec4 sum = vec4(0.0);
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        float nearest = 1e3, nearest_at = t;
        for (int stride = 0; stride < MOST_STEPS; stride++) {
            float distance = solid(origin + t * ray).x;
            bool passed = nearest < fringe && distance > fringe;
            if (distance < nearest) nearest = distance, nearest_at = t;
            if (distance < 0.05 * at.pixel || passed || t > span.y) break;
            t += distance + 0.5 * at.pixel;
        }
        float share = saturate((fringe - nearest) / (fringe - 0.05 * at.pixel));
        Hit found = examined(origin + nearest_at * ray, nearest, ray, at.pixel, share > 0.0 ? 5 : 1);
        if (printed) found.edge = max(found.edge, saturate(4.0 - 4.0 * share));
        if (share > 0.0) sum += (1.0 - sum.a) * square(share) * vec4(dress(found, at), 1.0);
        covered = max(covered, share);
        if (covered > 0.99 || t > span.y) break;
    }
    return vec4(sum.rgb / max(sum.a, 1e-12), 1.0) * covered;
}

// Composites over a backdrop. Upsampling blurs a silhouette without moving it, so steepening the coverage restores it.
vec4 laid_on(vec4 backdrop, vec4 marched, Point at) {
    float covered = saturate(0.5 + STEEPNESS * (marched.a - 0.5));
    vec3 worn = marched.rgb / max(marched.a, 1e-3);
    if (!printed) return vec4(unsqueeze(mix(squeeze(developed(backdrop, at.uv)), worn, covered)), 1.0);
    vec4 inked = mix(paint(worn.x, worn.y, saturate(2.0 * worn.z - 0.5), 0.0), paint(0.0), saturate(-0.15 - 1.6 * worn.z));
    return vec4(mix(developed(backdrop, at.uv), developed(inked, at.uv), covered), 1.0);
}

// A procedural environment map for reflections: the sky, a dark floor, and two studio lights.
vec3 surroundings(vec3 direction) {
    float across = dot(direction, camera_right) * key_side().x, toward = -dot(direction, camera_forward);
    float tone = direction.z > 0.0 ? 0.78 - 0.6 * sqrt(direction.z) : 0.1 - 0.25 * direction.z;
    tone = mix(0.45, tone, saturate(25.0 * abs(direction.z)));
    float lights = smoothstep(0.5, 0.62, dot(direction, fill_direction) - 0.25) + 0.8 * smoothstep(0.55, 0.75, across - 0.3 * toward);
    return tone_colour(tone + 0.55 * lights) * (1.0 + 0.5 * lights) + 0.4 * key_colour * falloff(14.0 * (1.0 - dot(direction, key_direction)));
}

// Shades a hit with the world's body and trim colours, under its key and fill. `glow` is the brightness of cuts.
vec3 as_cast(Hit found, float glow) {
    // The body takes the darker colour, so that it stands out against a bright backdrop.
    vec3 albedo = mix(darker(body_colour, trim_colour), lighter(body_colour, trim_colour), 0.45 * found.trim), normal = found.normal;
    float filled = saturate(0.2 + dot(normal, fill_direction)), keyed = found.open * saturate(0.15 + dot(normal, key_direction));
    if (printed) return coat(paint(mix(0.25, 1.0, found.trim), 0.7 * saturate(1.0 - filled * found.open - keyed) * (1.0 - found.cut), found.cut, 0.0), found.edge);
    vec3 diffuse = found.open * (0.2 * fill_colour + 0.5 * square(filled) * tone_colour(0.9)) + 0.4 * keyed * key_colour;
    vec3 specular = found.open * surroundings(reflect(found.ray, normal)) * mix(0.4, 0.7, gloss) * fresnel(-dot(normal, found.ray), 0.1);
    vec3 bevel = 0.3 * found.edge * (0.15 + keyed + square(filled)) * tone_colour(0.85);
    vec3 light = albedo * diffuse + specular + bevel;
    return mix(coat(light), coat(tint_colour() * glow * mix(0.35, 1.0, max(abs(normal.z), filled))), found.cut);
}
