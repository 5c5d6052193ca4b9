// Lights the G-buffer, and lays what has edges over the backdrop. Alpha is how far out of focus the pixel is.
#include "markings.glsl"
#include "skyline.glsl"
#include "surface.glsl"

uniform sampler2D depths, normals, albedos, backdrop, occlusion;
uniform float marking_power, shadow_texel;

vec3 sky_at(vec4 soft, vec3 view, vec3 air) {
    float bearing = bearing_of(view);
    vec3 sky = with_disc(soft.rgb + soft.a * soft.a * stars(bearing, view.z), view, soft.a, pixel_angle);
    return with_ridges(sky, air, bearing, view.z, pixel_angle);
}

vec3 ground_at(vec4 soft, vec3 ray, float depth, float open) {
    // How far the ground point moves for a step of one pixel right, and of one pixel up.
    vec2 run = ray.xy / min(ray.z, -1e-4);
    mat2 pixel = depth * pixel_angle * mat2(camera_right.xy - run * camera_right.z, camera_up.xy - run * camera_up.z);
    vec2 marks = soft.a * markings(ray.xy * depth, pixel);
    vec3 ground = soft.rgb * (1.0 - 0.5 * saturate(marks.x)) * mix(1.0, open, soft.a);
    return mix(ground, 0.6 * glow_colour, saturate(marks.y * marking_power));
}

vec3 body_at(ivec2 pixel, vec3 position, vec3 view, vec3 air, float open) {
    vec4 normal_and_glow = texelFetch(normals, pixel, 0), albedo_and_gloss = texelFetch(albedos, pixel, 0);
    Surface surface = Surface(normal_and_glow.xyz, albedo_and_gloss.rgb * albedo_and_gloss.rgb, albedo_and_gloss.a, normal_and_glow.w);
    vec3 mapped = in_shadow_map(position + shadow_texel * (1.5 * surface.normal + key_direction));
    float lit = fade_shadow(textureLod(shadow_map, mapped, 0.0), mapped);
    float clear = transmittance(length(position), altitude(position));
    return mix(air, light_surface(surface, position, view, lit, open), clear);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    vec3 view = normalize(ray);
    vec3 air = air_colour(normalize(vec3(ray.xy, max(ray.z, 0.0))));
    vec4 soft = read(backdrop, uv);
#if defined(OCCLUSION)
    float open = read(occlusion, uv).x;
#else
    float open = 1.0;
#endif
    float body = depth_from_buffer(texelFetch(depths, pixel, 0).x), ground = depth_of_ground(ray);
    vec3 light;
#if defined(SKY) && defined(GROUND)
    light = ray.z > 0.0 ? sky_at(soft, view, air) : ground_at(soft, ray, ground, open);
#elif defined(SKY)
    light = sky_at(soft, view, air);
#else
    light = ground_at(soft, ray, ground, open);
#endif
    if (body < min(1.02 * ground, 1e5)) light = body_at(pixel, ray * body, view, air, open);
    return vec4(squeeze(light), saturate(1.3 * abs(1.0 - focus_distance / min(body, ground)) - 0.3));
}
