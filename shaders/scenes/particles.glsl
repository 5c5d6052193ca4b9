/* card
kind = "particles"
family = "overlay"
about = "Dust, embers, rain or snow, hanging in the air of any scene."
consumes = ["high", "tension", "parts"]
count = 2400
tension = 0.2
also_at = 0.85
repertoire = 0.8
often = 0.55
worlds = { gallery = 0.6, saltflat = 0.6, poster = 0.5 }

[variants]
dust = { weather = 0 }
firefly = { weather = 0, size = 1.5 }
fire = { weather = 1 }
rain = { weather = 2, amount = 1 }
snow = { weather = 3, amount = 1 }

[params]
weather = { range = [0, 3], default = 0, about = "0 is dust, 1 embers, 2 rain and 3 snow.", worlds = { eclipse = 1, afterglow = 1, nocturne = 2, cyanotype = 2 } }
amount = { range = [0.1, 1], default = 0.6, about = "How many there are.", drive = "tension", swing = 0.6 }
size = { range = [0.5, 2.5], default = 1, about = "How large each is." }
wind = { range = [-1, 1], default = 0, about = "How far they blow to one side.", drive = "seed", swing = 0.8 }
speed = { range = [0.3, 2], default = 1, about = "How fast they move.", rate = true }
*/

const int COUNT = 2400;

// Space is tiled by boxes of three sizes, so that there are a few close by and many far off. Each size divides
// WRAP, and each speed is in eighths, so nothing jumps when a position or a phase wraps.
float box_of(int index) { return index % 16 == 0 ? 16.0 : index % 2 == 0 ? 64.0 : 128.0; }

vec3 in_eighths(vec3 velocity) { return round(8.0 * velocity) / 8.0; }

// A particle's wobble, at its own frequency on each axis.
vec3 eddy(vec3 random, float pace) { return sin(TAU * (phase.speed * floor(pace * (8.0 + 12.0 * random.zxy)) / 256.0 + random)); }

float paleness() { return smoothstep(0.12, 0.35, ground_luminance); }

// Dust is brightest between the camera and the key light. Against a pale sky it is drawn as flecks of colour.
Particle dust(vec3 position, vec3 random) {
    float toward_key = saturate(0.5 + 0.5 * dot(normalize(position), key_direction));
    vec3 shine = (0.35 * key_colour + 0.3 * light_colour) * (1.0 + 4.0 * pow4(toward_key));
    vec3 fleck = random.y < 0.6 ? accent_colour : trim_colour;
    vec3 light = printed ? fleck : mix(random.y < 0.2 ? 0.6 * glow_colour : shine, fleck, paleness());
    float radius = (0.08 + 0.16 * pow4(random.x)) * (1.0 + 0.02 * paleness() * length(position));
    return Particle(position, vec3(0.0), radius, light, 0.65 + 0.35 * eddy(random, 4.0).x);
}

// An ember flares, cools to the glow colour, and goes out.
Particle ember(vec3 position, vec3 velocity, vec3 random) {
    float age = fract(phase.speed * floor(12.0 + 12.0 * random.z) / 64.0 + 7.0 * random.y);
    float heat = smoothstep(0.0, 0.1, age) * (1.0 - age);
    vec3 light = printed ? glow_colour : glow_colour * (0.3 + 1.6 * heat) + 1.5 * pow4(heat) * key_colour;
    float far = smoothstep(0.0, 20.0, length(position));
    return Particle(position, -0.14 * far * param.speed * haste * velocity, 0.05 + 0.07 * far * pow4(random.x), light, saturate(4.0 * heat));
}

Particle raindrop(vec3 position, vec3 velocity, vec3 random) {
    float toward_key = saturate(dot(normalize(position), key_direction));
    vec3 shine = 0.7 * horizon_colour + key_colour * (0.15 + 0.5 * pow4(pow4(toward_key)));
    shine += 1.5 * lamp_colour * glow_falling_on(position, normalize(lamp.xyz - position), lamp);
    vec3 light = mix(printed ? ramp(1.0) : shine, 0.5 * zenith_colour, paleness());
    return Particle(position, -(0.07 + 0.05 * random.x) * velocity, 0.012 + 0.0004 * length(position), light, 0.85 * smoothstep(4.0, 10.0, length(position)));
}

Particle snowflake(vec3 position, vec3 random) {
    vec3 light = printed ? ramp(1.0) : vec3(mix(0.55, 1.1, paleness()));
    return Particle(position, vec3(0.0), 0.07 + 0.07 * random.x + 0.0012 * length(position), light, 0.9);
}

Particle particle(int index) {
    vec3 home = cell_noise(ivec2(index, 1024.0 * place_seed.x)), random = cell_noise(ivec2(index, -1));
    // Rain becomes dust where there is no ground.
    int weather = boundless && param.weather > 1.5 ? 0 : int(round(param.weather));

    vec2 blown = param.wind * vec2(cos(TAU * place_seed.y), sin(TAU * place_seed.y));
    vec3 velocity = in_eighths(
        weather == 3 ? vec3(3.0 * blown, -2.0 - 1.5 * random.z) :
        weather == 2 ? vec3(9.0 * blown, -22.0 - 8.0 * random.z) :
        weather == 1 ? vec3(4.0 * blown + random.xy - 0.5, 1.2 + 2.5 * random.z) : vec3(1.5 * blown, -0.1) + 0.5 * (random - 0.5));
    float swirl = weather == 2 ? 0.0 : weather == 1 ? 0.7 : 0.5, pace = weather == 1 ? 4.0 : 1.0;

    float box = box_of(index);
    vec3 sides = box * vec3(1.0, 1.0, 0.5), middle = 0.4 * sides * camera_forward;
    vec3 within = fract(home + (mod(velocity * phase.speed, sides) - camera_place - middle) / sides) - 0.5;
    vec3 position = middle + sides * within + swirl * eddy(random, pace);

    vec3 turning = 0.8 * pace * swirl * eddy(random + 0.25, pace) * vec3(1.0, 1.0, 0.3);
    Particle it = dust(position, random);
    if (weather == 1) it = ember(position, velocity + turning, random);
    if (weather == 2) it = raindrop(position, velocity, random);
    if (weather == 3) it = snowflake(position, random);

    // Near particles are shrunk, or one could fill the frame. Every third particle glints with the high band.
    it.radius *= param.size * (box == 16.0 ? 0.45 : 1.0);
    if (!printed && index % 3 == 0) it.light *= 1.0 + 2.0 * strokes.z;
    if (printed && index % 3 == 0) it.radius *= 1.0 + 0.3 * strokes.z;
    it.coverage *= saturate(20.0 * (param.amount - float(index) / float(COUNT))) * smoothstep(-0.5, -0.42, -peak(abs(within)));
    return it;
}
