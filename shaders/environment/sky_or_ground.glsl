// The entry point for a file that defines `sky_at` and `ground_at`, which return squeezed light. Alpha is the defocus.

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
#if defined(SKY) && defined(GROUND)
    float sky = saturate(0.5 + ray.z / pixel_angle);
    vec3 light = vec3(0.0);
    if (sky < 1.0) light += (1.0 - sky) * ground_at(uv, ray);
    if (sky > 0.0) light += sky * sky_at(uv, normalize(ray));
    return vec4(light, defocus_at(depth_of_ground(ray)));
#elif defined(SKY)
    return vec4(sky_at(uv, normalize(ray)), 1.0);
#else
    return vec4(ground_at(uv, ray), defocus_at(depth_of_ground(ray)));
#endif
}
