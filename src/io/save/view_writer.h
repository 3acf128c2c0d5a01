// Writes the views of a plan as they are finished.
#pragma once

#include "io/save/host_frame.h"
#include "io/save/view_plan.h"

namespace gridlight::io {

class ViewWriter {
public:
    ViewWriter(const Scene& scene, const ViewPlan& plan, const OutputOptions& output)
        : scene_(scene), plan_(plan), output_(output) {}

    /// Encodes the files of some views side by side. `batch` has the index of each layer's view.
    void write(std::span<const std::size_t> batch, const HostFrame& pixels);
    /// Lists the cameras. If only some views are written, they have to be the first.
    void finish() const;

    std::size_t written() const { return written_; }

private:
    const Scene& scene_;
    const ViewPlan& plan_;
    const OutputOptions& output_;
    std::size_t written_ = 0;
};

}  // namespace gridlight::io
