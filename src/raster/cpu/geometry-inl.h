// The CPU's geometry step: one piece at a time, with its vertices transformed in SIMD lanes.

/// A piece's projected vertices, an array for each field.
struct alignas(64) ScreenVertices {
    std::int32_t x[cluster_vertices], y[cluster_vertices], cell[cluster_vertices];
    float nearness[cluster_vertices];

    HWY_INLINE ScreenVertex operator[](std::uint32_t slot) const {
        return {{x[slot], y[slot]}, nearness[slot], static_cast<Cell>(cell[slot])};
    }
};

/// `count` is a multiple of 32. A null `w` stands for ones.
inline void project_all(const Draw& draw, Size size, const float* x, const float* y, const float* z, const float* w,
                        int count, ScreenVertices& out) {
    using simd::lane_count, simd::load_lanes;
    const ClipMatrix to_clip = draw.to_clip;
    for (int first = 0; first < count; first += lane_count) {
        const simd::Float4 position{load_lanes(x + first), load_lanes(y + first), load_lanes(z + first),
                                    w != nullptr ? load_lanes(w + first) : 1.0F};
        const simd::Float4 clip = simd::to_clip(to_clip, position);
        if (HWY_LIKELY(!any(!needs_no_clipping(clip)))) {
            const simd::Snapped snapped = snap(clip, draw.sample, size);
            store_lanes(snapped.x, out.x + first);
            store_lanes(snapped.y, out.y + first);
            store_lanes(snapped.nearness, out.nearness + first);
            store_lanes(snapped.column | snapped.row << 16, out.cell + first);
            continue;
        }
        for (int slot = first; slot < first + lane_count; ++slot) {
            const ClipVertex one{x[slot], y[slot], z[slot], w != nullptr ? w[slot] : 1.0F};
            const ScreenVertex vertex = project(scalar::to_clip(to_clip, one), draw.sample, size, slot);
            out.x[slot] = vertex.position.x;
            out.y[slot] = vertex.position.y;
            out.nearness[slot] = vertex.nearness;
            out.cell[slot] = static_cast<std::int32_t>(vertex.cell);
        }
    }
}

class PieceDrawer {
public:
    PieceDrawer(const Job& job, const Draw& draw, Worker& worker)
        : job_(job), draw_(draw), worker_(worker), image_(job.target.image(draw.view)) {}

    void draw_cluster(const Cluster& cluster, bool is_facing_away) {
        project_all(draw_, job_.target.size, cluster.x, cluster.y, cluster.z, nullptr, cluster_vertices, vertices_);
        if (is_hidden(is_facing_away)) return;
        // Whether a triangle may hold a sample is a coin toss, so they are packed without a branch.
        ClusterTriangle survivors[cluster_triangles];
        int count = 0;
        for (const ClusterTriangle triangle : cluster.triangles) {
            const auto cell = [&](int corner) HWY_ATTR { return vertices_.cell[triangle.slot(corner)]; };
            survivors[count] = triangle;
            count += static_cast<int>(may_hold_sample(cell(0), cell(1), cell(2)));
        }
        for (const ClusterTriangle triangle : std::span(survivors, count)) {
            dispatch(triangle.slot(0), triangle.slot(1), triangle.slot(2), triangle.index);
        }
    }

    void draw_run(std::uint32_t run) {
        const std::uint32_t end = std::min((run + 1) * run_length, draw_.mesh.triangle_count);
        if (draw_.mesh.topology != Topology::triangles) {
            for (std::uint32_t index = run * run_length; index < end; ++index) list(index);
            return;
        }
        for (std::uint32_t first = run * run_length; first < end; first += batch_length)
            draw_batch(first, std::min(batch_length, end - first));
    }

private:
    /// As many triangles of a run as have room for their vertices.
    static constexpr std::uint32_t batch_length = 32;

    void draw_batch(std::uint32_t first, std::uint32_t count) {
        const MeshView& mesh = draw_.mesh;
        float x[3 * batch_length] = {}, y[3 * batch_length] = {}, z[3 * batch_length] = {}, w[3 * batch_length] = {};
        bool is_gathered[batch_length];
        for (std::uint32_t index = 0; index < count; ++index) {
            const Triangle indices = mesh.indices[first + index];
            is_gathered[index] = has_vertices(mesh, indices);
            for (std::uint32_t corner = 0; is_gathered[index] && corner < 3; ++corner) {
                const std::uint32_t slot = 3 * index + corner;
                const ClipVertex position = load_position(mesh, indices[static_cast<int>(corner)]);
                std::tie(x[slot], y[slot], z[slot], w[slot]) = std::tie(position.x, position.y, position.z, position.w);
            }
        }
        project_all(draw_, job_.target.size, x, y, z, w, 3 * batch_length, vertices_);
        for (std::uint32_t index = 0; index < count; ++index) {
            if (is_gathered[index]) dispatch(3 * index, 3 * index + 1, 3 * index + 2, first + index);
        }
    }

    /// Whether every sample of the cluster's box already has a nearer hit. Keys only grow, so it stays hidden.
    bool is_hidden(bool is_facing_away) const {
        Box box{max_image_side, max_image_side, 0, 0};
        std::int32_t nearest = 0;
        for (int slot = 0; slot < cluster_vertices; ++slot) {
            const Box own = box_between(vertices_.cell[slot], vertices_.cell[slot]);
            box = {lesser(box.left, own.left), lesser(box.top, own.top), greater(box.right, own.right),
                   greater(box.bottom, own.bottom)};
            nearest = greater(nearest, signed_bits_of(vertices_.nearness[slot]));
        }
        if (box.right > max_image_side) return false;  // A vertex needs clipping.
        if (!is_worth_testing(box, is_facing_away)) return box.area() == 0;
        for (int y = box.top; y < box.bottom; ++y) {
            for (int x = box.left; x < box.right; ++x) {
                if (sample_at(x, y).load(std::memory_order_relaxed) >> 32 <= static_cast<Key>(nearest)) return false;
            }
        }
        return true;
    }

    HWY_INLINE std::atomic_ref<Key> sample_at(int x, int y) const {
        return std::atomic_ref(image_[y * job_.target.size.width + x]);
    }

    HWY_INLINE void dispatch(std::uint32_t first, std::uint32_t second, std::uint32_t third, std::uint32_t triangle) {
        const ScreenVertex a = vertices_[first], b = vertices_[second], c = vertices_[third];
        const Route route = route_of(a, b, c);
        if (route == Route::small) {
            draw_small(a, b, c, draw_.culled_sign, draw_.first_id + triangle,
                       [this](int x, int y, Key key) HWY_ATTR { offer(x, y, key); });
        } else if (route == Route::scan) {
            list(triangle);
        }
    }

    HWY_INLINE void offer(int x, int y, Key key) const {
        const std::atomic_ref<Key> sample = sample_at(x, y);
        Key seen = sample.load(std::memory_order_relaxed);
        if (key <= seen || (job_.filter != nullptr && !job_.filter->keeps({draw_.view, x, y}, key))) return;
        while (key > seen && !sample.compare_exchange_weak(seen, key, std::memory_order_relaxed)) {
        }
    }

    HWY_NOINLINE void list(std::uint32_t triangle) {
        Polygon polygon;
        assemble(draw_, triangle, job_.target.size, polygon);
        BandList* bands = &worker_.bands[static_cast<std::size_t>(draw_.view) * job_.bands_per_view];
        for (int last = 2; last < polygon.count; ++last) {
            ScanTriangle scan;
            const Footprint footprint = set_up(polygon, last, draw_, triangle, scan);
            if (footprint.mean_span == 0) continue;
            for (int band = scan.box.top / band_height; band * band_height < scan.box.bottom; ++band) {
                (footprint.is_large ? bands[band].large : bands[band].plain).push_back(worker_.triangles.size());
            }
            worker_.triangles.push_back(scan);
        }
    }

    const Job& job_;
    const Draw& draw_;
    Worker& worker_;
    Key* image_;
    ScreenVertices vertices_;
};

/// Takes those of some pieces that face the camera, or those that face away. A run counts as facing it.
inline void draw_pieces(const Job& job, std::int64_t begin, std::int64_t end, bool takes_away_side, Worker& worker) {
    for (std::int64_t piece = begin; piece < end; ++piece) {
        const Location location = job.tables.locate(&Counts::pieces, piece);
        const Draw& draw = job.tables.draws[location.draw];
        PieceDrawer drawer(job, draw, worker);
        if (draw.mesh.clusters == nullptr) {
            if (!takes_away_side) drawer.draw_run(location.offset);
            continue;
        }
        const ClusterBounds& bounds = draw.mesh.cluster_bounds[location.offset];
        if (faces_away(bounds, draw.eye) == takes_away_side &&
            placing_of(bounds, draw.to_clip, job.target.size) != Placing::out_of_view) {
            drawer.draw_cluster(draw.mesh.clusters[location.offset], takes_away_side);
        }
    }
}
