// A mesh's three materials: rgb is the albedo, and alpha is 1 if it glows.

// A building is drawn in four parts, each by its own variant of facade.glsl.
#if defined(FITTINGS) || defined(SHOPS) || defined(SIGNS) || defined(WALLS)
#define FACADE
#endif

uniform vec4 paints[3];

vec4 paint_of(float material) { return material < 0.5 ? paints[0] : material < 1.5 ? paints[1] : paints[2]; }
