// What one call to the rasteriser draws: instances of meshes, and the views that see them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/raster_mesh.h"

namespace gridlight {

namespace raster {
struct DrawTables;
}

/// The longest side of an image, in pixels.
constexpr int max_image_side = 32768;

/// How positions land on an image.
struct Projection {
    /// Positions are in world space, and depth is along the view axis. An orthographic camera needs a finite `far`.
    static Projection of(const Camera& camera, Size size);
    /// Positions are OpenGL's: x, y and z are visible from -w to w, and +y is up. Depth is z / w.
    static Projection clip_space(Size size);
    /// x and y are pixels from the top-left corner. Depth is z, which is visible from 0 to 1.
    static Projection pixel_space();

    /// To (x, y, nearness, 1) times w, with x and y in pixels. Nearness is visible from 1 (nearest) to 0.
    DMat4 matrix{1.0};
    glm::dvec4 depth{0, 0, 1, 0};  ///< Its dot product with a position is the depth that resolve() reports.
    bool divides_depth = false;    ///< That product is divided by w.
};

/// Which faces are not drawn. A front face is counter-clockwise in the image, or clockwise if its instance is mirrored.
enum class Cull { none, back, front };

struct MeshInstance {
    MeshView mesh;
    DMat4 transform{1.0};
    Cull cull = Cull::none;
};

/// One image: a camera and the range of instances that it sees.
struct View {
    Projection projection;
    std::size_t first_instance = 0;
    std::optional<std::size_t> instance_count;  ///< By default, all from the first on.
    /// Where each pixel is sampled, from its top-left corner, in steps of 1/256. Views that differ only in this are the
    /// samples of one anti-aliased picture.
    Vec2 sample{0.5F, 0.5F};
};

/// Instances and views, laid out on a device. Make it once, and draw it for as many frames as it holds for.
class DrawList {
public:
    /// Throws if the size is past max_image_side, or a view has 2^32 - 1 triangles or more.
    DrawList(const Device& device, Size size, const std::vector<MeshInstance>& instances,
             const std::vector<View>& views);
    DrawList(DrawList&&) noexcept;
    DrawList& operator=(DrawList&&) noexcept;
    ~DrawList();

    /// Replaces each view's projection and sample, but not its range, from host memory. Queued without waiting.
    void set_views(std::span<const View> views);
    /// Replaces each instance's transform, from device memory. Queued without waiting.
    void set_transforms(std::span<const Mat4> transforms);
    void set_transforms(std::span<const DMat4> transforms);

    const Device& device() const;
    Size size() const;
    int view_count() const;
    /// The pixels of all views together.
    std::size_t sample_count() const { return size().area() * view_count(); }

    /// For the library's own kernels.
    const raster::DrawTables& tables() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gridlight
