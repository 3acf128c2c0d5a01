// Deflates with ISA-L. At level 1 it is five to six times as fast as libdeflate, for files that are up to 18% larger.
#include "io/save/deflate.h"

#include <isa-l/igzip_lib.h>

#include <memory>

#include "io/failure.h"

namespace gridlight::io {

std::string deflate(std::span<const std::uint8_t> bytes, Deflated form) {
    // At worst the bytes are stored, in blocks that add 5 bytes to every 65,535.
    const std::size_t capacity = bytes.size() + bytes.size() / 1024 + ISAL_DEF_MAX_HDR_SIZE;
    const auto deflated = std::make_unique_for_overwrite<char[]>(capacity);
    const auto scratch = std::make_unique_for_overwrite<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 1;
    stream->level_buf = scratch.get();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->gzip_flag = form == Deflated::zlib_stream ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->flush = form == Deflated::part ? FULL_FLUSH : NO_FLUSH;
    stream->end_of_stream = form == Deflated::part ? 0 : 1;
    stream->next_in = const_cast<std::uint8_t*>(bytes.data());  // It is only read.
    stream->avail_in = bytes.size();
    stream->next_out = reinterpret_cast<std::uint8_t*>(deflated.get());
    stream->avail_out = capacity;
    const int status = isal_deflate_stateless(stream.get());
    if (status != COMP_OK) fail("compression failed with ISA-L's status {}", status);
    return {deflated.get(), stream->total_out};
}

}  // namespace gridlight::io
