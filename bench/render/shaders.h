// The OpenGL peer's shaders. Each material gets its own program, with its values as constants, and the frame is
// tone-mapped straight into 8 bits: both favour the peer.
#pragma once

namespace gridlight::bench {

inline constexpr const char* surface_vertex_shader = R"(
layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform mat4 to_world;  // Around the eye.
layout(location = 2) uniform mat3 normal_to_world;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
out Point { vec3 position; vec3 normal; vec4 tangent; vec2 uv; } point;
void main() {
    gl_Position = to_clip * vec4(position, 1);
    point.position = (to_world * vec4(position, 1)).xyz;
    point.normal = normal_to_world * normal;
    point.tangent = vec4(mat3(to_world) * tangent.xyz, tangent.w);
    point.uv = uv;
})";

inline constexpr const char* surface_fragment_shader = R"(
layout(binding = 0) uniform sampler3D environment;
layout(binding = 1) uniform sampler2D albedo_table;
in Point { vec3 position; vec3 normal; vec4 tangent; vec2 uv; } point;
layout(location = 0, index = 0) out vec4 color;
#if TRANSMITS
layout(location = 0, index = 1) out vec4 transmittance;
#endif

float greatest(vec3 v) { return max(max(v.x, v.y), v.z); }

vec3 light_from(vec3 direction, float roughness) {
    vec2 at = vec2(atan(direction.z, direction.x) / 6.283185 + 0.5, atan(length(direction.xz), direction.y) / 3.141593);
    return textureLod(environment, vec3(at, (roughness * 8 + 0.5) / 9), 0.0).rgb;
}

vec3 reflection(vec3 normal, vec3 view, float roughness) {
    float alpha = roughness * roughness;
    return light_from(mix(normal, reflect(-view, normal), (1 - alpha) * (sqrt(1 - alpha) + alpha)), roughness);
}

vec3 albedos(float cosine, float roughness) {
    return textureLod(albedo_table, (vec2(cosine, roughness) * 31 + 0.5) / 32, 0.0).rgb;
}

vec3 specular_albedo(vec3 lobe, vec3 f0) {
    return (f0 * lobe.x + lobe.y) / (1 - (f0 + (1 - f0) / 21) * (1 - lobe.x - lobe.y));
}

vec3 neutral_tones(vec3 light) {
    float least = min(min(min(light.x, light.y), light.z), 0.08);
    light -= least - 6.25 * least * least;
    float peak = greatest(light), new_peak = 1 - 0.0576 / (peak - 0.52);
    return peak < 0.76 ? light : mix(vec3(new_peak), light * new_peak / peak, 1 / (0.15 * (peak - new_peak) + 1));
}

void main() {
    vec3 view = normalize(-point.position);
#if HAS_NORMALS
    vec3 smooth_normal = normalize(point.normal);
#else
    vec3 smooth_normal = normalize(cross(dFdx(point.position), dFdy(point.position)));
#endif
    float side = HAS_NORMALS == 1 ? (gl_FrontFacing ? 1.0 : -1.0) : sign(dot(smooth_normal, view));
    vec3 normal = smooth_normal;
#if HAS_TANGENTS
    vec3 tangent = normalize(point.tangent.xyz), local = (NORMAL_TEXTURE.xyz * 2 - 1) * vec3(vec2(NORMAL_SCALE), 1);
    normal = normalize(mat3(tangent, cross(normal, tangent) * point.tangent.w, normal) * local);
#endif
    normal *= side;
    smooth_normal *= side;

    vec3 base = BASE_COLOR * BASE_COLOR_TEXTURE.rgb;
    vec4 channels = METALLIC_ROUGHNESS_TEXTURE;
    float metallic = METALLIC * channels.b, roughness = ROUGHNESS * channels.g, cosine = max(dot(normal, view), 0.0);
    float coat = CLEARCOAT * CLEARCOAT_TEXTURE.r * mix(0.04, 1.0, pow(1 - clamp(dot(smooth_normal, view), 0.0, 0.999), 5.0));
    vec3 sheen = HAS_SHEEN == 1 ? SHEEN_COLOR * albedos(cosine, SHEEN_ROUGHNESS).b : vec3(0);
    float share = (1 - coat) * (1 - greatest(sheen));

    vec3 lobe = albedos(cosine, roughness), dielectric = specular_albedo(lobe, vec3(0.04));
    vec3 entering = base * (1 - dielectric.x) * (1 - metallic) * share;
    vec3 light = (entering * (1 - TRANSMISSION) + sheen * (1 - coat)) * light_from(normal, 1.0) +
                 mix(dielectric, specular_albedo(lobe, base), metallic) * share * reflection(normal, view, roughness);
    if (CLEARCOAT > 0) light += coat * reflection(smooth_normal, view, CLEARCOAT_ROUGHNESS);
    color = vec4(neutral_tones(light * OCCLUSION_TEXTURE.r + EMISSIVE * EMISSIVE_TEXTURE.rgb * (1 - coat)), 1);
#if UNLIT
    color = vec4(neutral_tones(base), 1);
#endif
#if TRANSMITS
    transmittance = vec4(entering * TRANSMISSION, 0);
#endif
})";

}  // namespace gridlight::bench
