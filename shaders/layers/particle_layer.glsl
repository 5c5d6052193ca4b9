// Draws each particle as a round-ended streak on a quad, with depth of field and a soft depth test.

const float THINNEST = 0.0035; // in halves of the short side: about a pixel of a small frame
const float WIDEST = 0.06;
const float PUPIL = 0.03; // metres, at aperture 0: enough to blur particles that pass close to the camera

#if defined(VERTEX_STAGE)
uniform float aperture, motes;

out vec2 place; // along the streak from its head, and across it, in radii
out float depth;
flat out float streak, softness;
flat out vec4 paint;

vec2 on_frame(vec3 position) {
    return vec2(dot(position, camera_right), dot(position, camera_up)) * frame_extent / (lens * dot(position, camera_forward));
}

void main() {
    Particle it = particle(gl_VertexID / 6);
    int corner = gl_VertexID % 6;
    vec2 side = vec2(corner == 1 || corner == 2 || corner == 4, corner == 2 || corner > 3) * 2.0 - 1.0;

    depth = dot(it.position, camera_forward);
    bool seen = min(depth, depth + dot(it.tail, camera_forward)) > NEAR && it.coverage > 0.0;
    seen = seen && cell_noise(ivec2(gl_VertexID / 6, -7)).x < motes;
    float magnified = frame_extent.y / (lens.y * depth), sharp = it.radius * magnified;
    float blur = (PUPIL + 0.12 * aperture) * magnified * abs(1.0 - depth / focus_distance);
    float radius = min(length(vec3(sharp, blur, max(THINNEST, frame_pixel))), WIDEST);
    vec2 head = on_frame(it.position), along = on_frame(it.position + it.tail) - head;
    streak = length(along) / radius;
    along = normalize(along + 1e-7);

    // Opacity falls as the particle is widened, so its total light is the same at any focus and frame size.
    float thinning = min(sharp / radius, 1.0);
    thinning *= (thinning + streak) / (1.0 + streak);
    float clear = transmittance(length(it.position), altitude(it.position)) * smoothstep(NEAR, 4.0 * NEAR, depth);
    paint = vec4(squeeze(max(it.light, 0.0)), opacity * min(it.coverage * thinning, 1.0) * clear);
    softness = mix(1.0, 0.35, saturate(blur / radius * 2.0 - 1.0));

    place = vec2(side.x > 0.0 ? streak + 1.0 : -1.0, side.y);
    vec2 point = (head + radius * (place.x * along + place.y * vec2(-along.y, along.x))) / frame_extent;
    gl_Position = seen ? vec4(point * vec2(1.0, -1.0) - 2.0 * jitter, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
in vec2 place;
in float depth;
flat in float streak, softness;
flat in vec4 paint;
out vec4 result;

void main() {
    float behind = clamp(place.x, 0.0, streak);
    float shape = smoothstep(0.0, softness, 1.0 - length(place - vec2(behind, 0.0))) * (1.0 - behind / (streak + 1.0));
    float before = saturate((scene_depth(gl_FragCoord.xy / target_size) - depth) / (0.02 * depth));
    result = vec4(paint.rgb, 1.0) * paint.a * shape * before;
}
#endif
