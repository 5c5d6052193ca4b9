// The picture that both sides draw: a plane folded by waves, about as costly as a simple live shader.
vec3 ripples(vec2 place, float seconds) {
    vec3 light = vec3(0.0);
    for (int fold = 1; fold <= 5; fold++) {
        float scale = float(fold);
        place += 0.45 / scale * sin(1.7 * scale * place.yx + vec2(0.6, 0.9) * seconds + scale);
        float ridge = 0.012 / (0.03 + abs(sin(2.0 * length(place) - seconds)));
        light += ridge * (0.6 + 0.4 * cos(0.7 * scale + vec3(0.0, 2.0, 4.0)));
    }
    return light;
}
