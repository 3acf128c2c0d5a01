// What the kernels that shade are given, and the back ends that run them.
#pragma once

#include "gridlight/frame.h"
#include "gridlight/launch.h"
#include "raster/draw.h"
#include "render/display.h"
#include "render/layers.h"
#include "render/sample_pattern.h"
#include "render/shot.h"
#include "shade/scene_view.h"

namespace gridlight::render {

/// The solid surfaces by themselves, for a surface that bends or blurs what shows through it. Premultiplied.
struct Backdrop {
    shade::LevelsView mipmap;  ///< Of the first camera.
    std::int64_t texels_per_camera = 0;
    Size size;
};

/// A pixel within a job.
struct PixelIndex {
    int x, y, camera;
};

/// One round of samples, for some rows of some cameras' pictures. Each camera has a view for each sample.
struct ColorJob {
    raster::DrawTables tables;
    const Hit* hits;
    LayerLists layers;
    shade::SceneView scene;
    const Eye* eyes;
    Backdrop backdrop;

    Extent extent;          ///< The columns, rows and cameras.
    Size image;             ///< The whole picture.
    Vec2 pixel_size{1.0F};  ///< Of a view's pixel, in those of the picture.
    int top;                ///< The picture's row that the views begin at.
    int views_per_camera;
    int samples;  ///< The first so many of those views count.
    std::int64_t samples_per_camera;
    std::int32_t sample_offsets[round_samples];  ///< From a pixel's first hit to each; spare ones repeat the last.
    /// For each set of the samples. Centroids are from a pixel's corner.
    float set_sizes[1 << round_samples];
    Vec2 centroids[1 << round_samples];
    float spacing;  ///< In pixels, between this round and the others.

    /// Sums over the samples of earlier rounds, of the light and of the share that is covered. Null for a single round.
    Vec4* sums;
    bool is_first, is_last;
    int total_samples;

    Display display;
    DevelopedPixel blank;  ///< A pixel that nothing covers, unless the environment shows.
    Rgba8* color;          ///< From the first camera's first row on. Either may be null.
    Vec4* linear_color;
};

/// The passes other than colour, from one view for each camera.
struct GeometryJob {
    raster::DrawTables tables;
    const Hit* hits;
    const shade::Part* parts;
    const Eye* eyes;
    FrameView out;
};

namespace cpu {
void shade(const Device& device, const ColorJob& job, const LaunchOptions& options);
void shade(const Device& device, const GeometryJob& job, const LaunchOptions& options);
}  // namespace cpu

namespace cuda {
void shade(const Device& device, const ColorJob& job, const LaunchOptions& options);
void shade(const Device& device, const GeometryJob& job, const LaunchOptions& options);
}  // namespace cuda

template <class Job>
void shade_on(const Device& device, const Job& job, const LaunchOptions& options) {
#if GRIDLIGHT_WITH_CUDA
    if (device.is_cuda()) return cuda::shade(device, job, options);
#endif
    cpu::shade(device, job, options);
}

}  // namespace gridlight::render
