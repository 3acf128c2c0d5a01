#include "render/backdrop.h"

#include "shade/write_levels.h"

namespace gridlight::render {
namespace {

struct MeanOfSamples {
    const Vec4* sums;
    Size size;
    int cameras;
    float per_sample;

    GRIDLIGHT_INLINE scalar::Float4 operator()(int x, int y, int layer) const {
        const Vec4 mean = sums[scalar::lesser(layer, cameras - 1) * size.area() + y * size.width + x] * per_sample;
        return {mean.x, mean.y, mean.z, mean.w};
    }
};

}  // namespace

void fill_backdrop(shade::Levels& mipmap, const Vec4* sums, int cameras, int samples) {
    write_level(mipmap, 0, MeanOfSamples{sums, mipmap.sizes().front(), cameras, 1 / static_cast<float>(samples)});
    mipmap.reduce();
}

}  // namespace gridlight::render
