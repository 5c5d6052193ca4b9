// Joins a medium's `sky_at` and `ground_at`, which give squeezed light. Software GL runs both sides of a branch,
// so the rows that can see only one of them are compiled without the other.

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
#if defined(SKY) && defined(GROUND)
    vec3 light = mix(ground_at(uv, ray), sky_at(uv, normalize(ray)), saturate(0.5 + ray.z / pixel_angle));
#elif defined(SKY)
    vec3 light = sky_at(uv, normalize(ray));
#else
    vec3 light = ground_at(uv, ray);
#endif
    return vec4(light, defocus_at(depth_of_ground(ray)));
}
