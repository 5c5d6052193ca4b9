// One tile as a point sprite at the far plane. With two triangles, pixel quads on the diagonal would be shaded twice.

in vec2 tile;
uniform vec2 tile_grid;
uniform float tile_side;

void main() {
    gl_Position = vec4(2.0 * (tile + 0.5) / tile_grid - 1.0, 1.0, 1.0);
    gl_PointSize = tile_side;
}
