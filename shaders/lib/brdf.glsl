// The terms of the surface model: Lambert, and a GGX lobe in the metal and roughness form.
// Light is measured by what a white surface returns, so Lambert has no 1 / pi, and neither has the distribution.
#include "lights.glsl"

struct Material {
    vec3 albedo;
    float roughness, metal, translucency;
};

const float DIELECTRIC_F0 = 0.04; // an index of refraction of 1.5

vec3 head_on_reflectance(Material material) { return mix(vec3(DIELECTRIC_F0), material.albedo, material.metal); }

// A lamp has a size, so its highlight is never narrower than that of a roughness of 0.2.
float ggx_alpha2(Material material) { return pow4(max(material.roughness, 0.2)); }

// The GGX distribution (Walter et al. 2007) times Kelemen's visibility term 1 / (4 LoH^2), in one division.
// `view` points away from the camera, and `toward` at the light.
float specular_lobe(vec3 normal, vec3 view, vec3 toward, float alpha2) {
    vec3 halfway = toward - view;
    float length2 = dot(halfway, halfway) + 1e-4; // 4 LoH^2
    float NoH2 = square(dot(normal, halfway)) / length2;
    return alpha2 / (square(NoH2 * (alpha2 - 1.0) + 1.0) * max(length2, 0.4));
}

// A cheaper lobe, about the mirrored ray: seen head on, 1 - NoH^2 is (1 - RoL) / 2, and the visibility is 1 / 4.
float round_specular_lobe(float RoL, float alpha2) { return 0.25 * alpha2 / square(mix(0.5 - 0.5 * RoL, 1.0, alpha2)); }

// Lambert's cosine, plus the light that passes through a thin surface from behind.
float diffuse_lobe(float NoL, float translucency) { return saturate(NoL) + translucency * saturate(0.25 - NoL); }

// The share of the surroundings that is reflected: Fresnel's rise, which a rough surface loses (Lagarde 2011).
vec3 environment_reflectance(Material material, float NoV) {
    vec3 head_on = head_on_reflectance(material);
    return mix(head_on, max(vec3(square(1.0 - material.roughness)), head_on), fresnel(NoV, 0.0));
}
