// Shares a batch out among the warps that stay for all of it.
#pragma once

#include "bvh/cuda/shared_stack.cuh"
#include "grid/warp.cuh"

namespace gridlight::bvh::cuda {

using namespace gridlight::cuda;

/// The run of rays that a warp has reserved. Its first run needs no ticket.
class Supply {
public:
    __device__ explicit Supply(std::uint32_t count)
        : count_(count),
          next_(blockIdx.x * trace_threads + warp_in_block() * warp_size),
          end_(min(next_ + warp_size, count)) {}

    __device__ bool is_spent() const { return next_ >= count_; }
    __device__ bool fills_warp() const { return next_ + warp_size <= end_; }

    /// Gives each of `lanes` a ray, as far as the run reaches, and returns whether this one has got one.
    __device__ bool take(unsigned lanes, Tickets& tickets, const Ray* rays, std::uint32_t& ray) {
        ray = next_ + rank_in(lanes);
        const bool has_ray = ray < end_;
        next_ += __popc(lanes);
        if (next_ >= end_) reserve(tickets, rays);
        return has_ray;
    }

    /// The last warp to finish leaves the tickets ready for the next batch.
    __device__ static void finish(Tickets& tickets) {
        if (lane_index() != 0) return;
        __threadfence();
        if (atomicAdd(&tickets.finished_warps, 1) + 1 == gridDim.x * trace_threads / warp_size) tickets = {};
    }

private:
    static constexpr std::uint32_t run_length = 64;

    __device__ void reserve(Tickets& tickets, const Ray* rays) {
        std::uint32_t ticket = 0;
        if (lane_index() == 0) ticket = atomicAdd(&tickets.taken_rays, run_length);
        next_ = gridDim.x * trace_threads + __shfl_sync(all_lanes, ticket, 0);
        end_ = min(next_ + run_length, count_);
        if (const std::uint32_t ahead = next_ + lane_index() * (run_length / warp_size); ahead < end_)
            prefetch_line(rays + ahead);
    }

    std::uint32_t count_, next_, end_;
};

}  // namespace gridlight::bvh::cuda
