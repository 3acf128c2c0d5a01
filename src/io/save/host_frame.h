// A frame's passes in host memory, and the form that each takes in a file.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <vector>

#include "gridlight/frame.h"
#include "gridlight/save.h"
#include "io/save/exr.h"
#include "io/save/frame_files.h"

namespace gridlight::io {

/// It copies a GPU's images, and refers to a CPU's.
class HostFrame {
public:
    HostFrame(const Frame& frame, const std::vector<Pass>& passes);
    /// With Pass::color alone.
    explicit HostFrame(const Image<Rgba8>& color);

    Size size() const { return size_; }
    int layers() const { return layers_; }

    /// Writes one layer. Any thread may call it.
    void write(OutputFile& file, const PassFile& plan, int layer) const;

private:
    /// Pixels that are each one or more values of four bytes.
    struct Pixels {
        const std::uint32_t* values;
        int channels;
        bool is_integer;
    };

    template <class T>
    void add(Pass pass, const Image<T>& image);
    Pixels pixels_of(Pass pass, int layer) const;
    void write_array(OutputFile& file, Pixels pixels) const;
    std::vector<ExrChannel> exr_channels(const std::vector<Pass>& passes, int layer) const;

    Size size_;
    int layers_ = 0;
    std::map<Pass, Pixels> passes_;
    std::list<Buffer<std::uint32_t>> copies_;
};

}  // namespace gridlight::io
