// For each tile, with a margin of two pixels: whether bodies cover any of it, and whether they cover all.

uniform sampler2DShadow body_mask;

vec4 shade(ivec2 tile, vec2 uv) {
    const int READS = TILE / 2 + 2;
    vec2 texel = 1.0 / vec2(textureSize(body_mask, 0));
    float open = 0.0;
    // A filtered depth comparison between four pixels gives the fraction of them that no body covers.
    for (int y = 0; y < READS; y++)
        for (int x = 0; x < READS; x++) open += textureLod(body_mask, vec3(vec2(TILE * tile + 2 * ivec2(x, y) - 1) * texel, 1.0), 0.0);
    return vec4(open < float(READS * READS) - 0.1, open < 0.1, 0.0, 0.0);
}
