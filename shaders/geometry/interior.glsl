// The inside of a shop, by interior mapping (van Dongen 2008): the view ray is traced into a room behind the glass.
// Axes are along the wall from the shop's middle, up from the floor, and into the building, in metres.
#include "coverage.glsl"

const vec3 ROOM = vec3(2.9, 4.0, 4.2); // half its width, its height and its depth

// The colour and coverage of a row of goods that stand on y = 0, one to a unit of x. They are bottles or boxes.
vec4 goods_at(vec2 point, float sharp, int seed, float bottled) {
    vec3 random = cell_noise(ivec2(floor(point.x), seed));
    float tall = 0.8 + 0.6 * random.x, across = fract(point.x) - 0.5;
    float half_width = 0.4 - bottled * clamp(point.y - 0.5 * tall, 0.07, 0.3);
    float cover = inside(vec2(across, point.y - 0.5 * tall), vec2(half_width, 0.5 * tall), vec2(sharp)) * step(0.15, random.y);
    vec3 colour = (0.03 + vec3(0.9, 0.6, 0.5) * random.zxy * random.zyy) * (1.0 - 2.0 * abs(across + 0.08));
    colour += 0.3 * step(abs(point.y - 0.4), 0.1 * random.z); // a label
    return mix(vec4(0.14, 0.12, 0.1, 0.45), vec4(colour, cover), saturate(0.5 * sharp - 0.6));
}

// The light from a room, for a ray that enters it at `start`. `random` furnishes it.
vec3 interior(vec2 start, vec3 ray, float sharp, int seed, vec3 random) {
    vec3 origin = vec3(start, 0.0), per_metre = 1.0 / ray;
    vec3 paper = mix(vec3(0.7, 0.55, 0.4), random.yzx * random.yzx, 0.5), wood = vec3(0.2, 0.08, 0.035);

    vec3 exits = (vec3(sign(ray.x) * ROOM.x, step(0.0, ray.y) * ROOM.y, ROOM.z) - origin) * per_metre;
    float reach = min(exits.x, min(exits.y, exits.z));
    vec3 hit = origin + reach * ray;
    bool on_side = reach == exits.x, level = reach == exits.y;

    // The walls have lit shelves above a dado. In some shops, the side walls have pictures instead.
    const vec2 SHELF = vec2(1.4, 0.7), ITEM = vec2(0.35);
    vec2 on_wall = vec2(on_side ? hit.z : hit.x, hit.y), shelf = on_wall / SHELF;
    float row = floor(shelf.y), above = shelf.y - row;
    vec4 goods = goods_at(vec2(on_wall.x, SHELF.y * above - 0.04) / ITEM, sharp * ITEM.x, seed + int(row), step(0.4, random.z));
    vec3 stocked = mix(paper * (0.5 + 1.6 * above * above), goods.rgb, goods.a);
    stocked = mix(stocked, 0.6 * wood, grid(shelf, vec2(0.06, 0.12), sharp * SHELF));
    vec2 in_frame = vec2(abs(on_wall.x - 2.1) - 0.9, on_wall.y - 2.3);
    float framed = max(abs(in_frame.x) + 0.1, abs(in_frame.y));
    vec3 picture = mix(wood, random.zxy * (0.5 + 0.6 * in_frame.y), band(framed, 0.55, sharp));
    vec3 colour = on_side && random.x < 0.45 ? mix(paper, picture, band(framed, 0.65, sharp)) : stocked;
    colour = mix(on_wall.y < 2.0 ? wood : 0.5 * paper, colour, band(on_wall.y - 2.1, 1.4, sharp));

    vec2 tile = abs(fract(0.7 * hit.xz) - 0.5) - 0.25;
    float chequer = clamp(3.0 * tile.x * tile.y * sharp, -1.0, 1.0) * saturate(0.08 * sharp - 0.5);
    colour = level ? (ray.y < 0.0 ? vec3(0.3 + 0.22 * chequer) : 0.25 * paper) : colour;
    vec3 from_lamps = hit - vec3(0.0, 2.6, 1.8);
    colour *= (on_side ? 2.4 : 3.2) / (1.0 + 0.22 * dot(from_lamps, from_lamps));

    // The counter is a box, with a pale top that lights its front.
    const vec3 HALF_COUNTER = vec3(1.8, 0.65, 0.4);
    vec3 middle = vec3(random.y - 0.5, HALF_COUNTER.y, 1.0), spread = HALF_COUNTER * abs(per_metre);
    vec3 centred = (middle - origin) * per_metre;
    float enters = peak(centred - spread), through = -peak(-centred - spread) - enters;
    vec3 on_counter = origin + enters * ray;
    float slats = stripes(vec2(on_counter.x + on_counter.z) / 0.3, vec2(0.2), vec2(0.3 * sharp)).x;
    vec3 counter = mix(wood * (1.0 - 0.7 * slats) * (0.1 + pow4(on_counter.y)), vec3(1.3), saturate(0.5 + (on_counter.y - 1.2) * sharp));
    colour = mix(colour, counter, saturate(0.5 * through * sharp) * step(0.0, enters));

    // Cake stands are on it and lamps hang over it, in the plane through its middle.
    vec2 over = start + ray.xy * per_metre.z * middle.z - vec2(middle.x, 2.0 * HALF_COUNTER.y);
    float across = (abs(over.x) - 1.0) * ray.z; // so that round things are round from any side
    float cake = band(length(vec2(across, over.y - 0.12)), 0.3, sharp) * step(0.12, over.y);
    colour = mix(colour, (0.3 + random.zyx) * (0.3 + 2.0 * over.y), cake);
    float cord = band(across, over.y < 0.12 ? 0.06 : 0.012, sharp) * step(0.0, over.y) * step(0.75, abs(over.y - 0.87)) * step(over.y, 2.7);
    return mix(colour * (1.0 - cord), vec3(5.0), band(length(vec2(across, over.y - 1.6)), 0.15, sharp));
}
