/* card
family = "organic"
about = "Banks of mist, lit from within by three swarms."
consumes = ["low"]
dark = true
size = 0.5
cast = false

[params]
glow = { range = [0.2, 2], default = 1, about = "How brightly the swarms shine.", drive = "accent.low", swing = 0.1 }
orbit = { range = [0, 0.2], default = 0.05, about = "Turns a second.", rate = true }
*/

vec4 scene(Point at) {
    vec3 light = vec3(0.0);
    for (int index = 0; index < 6; index++) {
        float angle = TAU * (phase.orbit + float(index) / 6.0);
        vec2 away = at.p - vec2(cos(angle), sin(angle));
        light += (index % 3 == 0 ? accent_colour : shade_colour) * 0.02 / (0.004 + dot(away, away));
    }
    return vec4(param.glow * light, 1.0);
}
