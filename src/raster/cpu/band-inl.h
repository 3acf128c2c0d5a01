// The CPU's band step. One thread owns the band's rows, so it needs no atomics.

/// The width of the tiles in which large triangles hide one another.
constexpr int tile_width = 128;

/// Offers a span to its row, a vector of keys at a time. The row is at least one vector long.
HWY_INLINE void fill_span(const ScanTriangle& triangle, Span span, int y, Key* row, int width) {
    // Keys have no sign bit, and more instruction sets compare signed numbers.
    const hn::ScalableTag<std::int64_t> keys;
    const hn::RebindToUnsigned<decltype(keys)> words;
    using Floats = simd::Lanes<hn::Rebind<float, decltype(keys)>>;
    const hn::Rebind<float, decltype(keys)> floats;
    const hn::RebindToUnsigned<decltype(floats)> bits;
    const int lanes = static_cast<int>(hn::Lanes(keys));
    const auto id = hn::Set(keys, static_cast<std::int64_t>(make_key(0, triangle.id)));
    const auto down = hn::Set(floats, static_cast<float>(y - triangle.box.top));
    const auto begin = hn::Set(floats, static_cast<float>(span.begin - triangle.box.left));
    const auto end = hn::Set(floats, static_cast<float>(span.end - triangle.box.left));
    const auto steps = hn::Iota(floats, 0);
    for (int next = span.begin; next < span.end; next += lanes) {
        const int x = std::min(next, width - lanes);  // The next row may be another thread's.
        const auto across = steps + hn::Set(floats, static_cast<float>(x - triangle.box.left));
        // Outside the span the nearness is negative, and so is the key.
        const auto nearness =
            hn::IfThenElse(hn::And(across >= begin, across < end),
                           simd::nearness_at<Floats>(triangle.plane, across, down).raw, hn::Set(floats, -1.0F));
        const auto key =
            hn::Or(hn::BitCast(keys, hn::ShiftLeft<32>(hn::PromoteTo(words, hn::BitCast(bits, nearness)))), id);
        auto* samples = reinterpret_cast<std::int64_t*>(row + x);
        hn::StoreU(hn::Max(key, hn::LoadU(keys, samples)), keys, samples);
    }
}

inline bool is_solid(const Job& job, const ScanTriangle& triangle) {
    return job.filter == nullptr || job.filter->is_solid(triangle.view, triangle.id);
}

inline void draw_within(const Job& job, const ScanTriangle& listed, Box region) {
    const ScanTriangle triangle = listed;  // No key can alias a copy.
    const Box box = intersection(triangle.box, region);
    const int width = job.target.size.width;
    const bool in_lanes = is_solid(job, triangle) && width >= static_cast<int>(hn::Lanes(hn::ScalableTag<Key>()));
    Key* row = job.target.image(triangle.view) + box.top * width;
    for (int y = box.top; y < box.bottom; ++y, row += width) {
        const Span span = triangle.span_within(y, box);
        if (in_lanes) {
            fill_span(triangle, span, y, row, width);
            continue;
        }
        for (int x = span.begin; x < span.end; ++x) {
            const Key key = make_key(triangle.nearness_at(x, y), triangle.id);
            if (key > row[x] && (job.filter == nullptr || job.filter->keeps({triangle.view, x, y}, key))) row[x] = key;
        }
    }
}

struct Candidate {
    const ScanTriangle* triangle;
    float nearest;
};

/// Draws the large triangles that may come in front of the nearest one that covers the whole tile.
inline void draw_tile(const Job& job, std::span<const Worker> workers, std::int64_t band, Box tile,
                      std::vector<Candidate>& candidates) {
    float hidden_below = 0;
    candidates.clear();
    for (const Worker& worker : workers) {
        for (const std::uint32_t index : worker.bands[band].large) {
            const ScanTriangle& triangle = worker.triangles[index];
            if (triangle.plane.greatest < hidden_below) continue;
            const TileCover cover = cover_of(triangle, tile);
            if (cover.touches) candidates.push_back({&triangle, cover.nearest});
            if (cover.covers && is_solid(job, triangle)) hidden_below = std::max(hidden_below, cover.farthest);
        }
    }
    for (const Candidate& candidate : candidates) {
        if (candidate.nearest >= hidden_below) draw_within(job, *candidate.triangle, tile);
    }
}

/// Empties a list. A long one gives its memory back, or a batch would end up holding that of all its views.
inline void recycle(std::vector<std::uint32_t>& list) {
    constexpr std::size_t most_kept = 256;
    list.clear();
    if (list.capacity() > most_kept) list.shrink_to_fit();
}

/// Draws what the workers have listed for some bands, and empties those lists.
inline void draw_bands(const Job& job, std::int64_t begin, std::int64_t end, std::span<Worker> workers) {
    const Size size = job.target.size;
    std::vector<Candidate> candidates;
    for (std::int64_t band = begin; band < end; ++band) {
        const int row = static_cast<int>(band % job.bands_per_view);
        for (int column = 0; column * tile_width < size.width; ++column) {
            draw_tile(job, workers, band, grid_box(size, {tile_width, band_height}, column, row), candidates);
        }
        const Box rows = grid_box(size, {size.width, band_height}, 0, row);
        for (Worker& worker : workers) {
            BandList& list = worker.bands[band];
            for (const std::uint32_t index : list.plain) draw_within(job, worker.triangles[index], rows);
            recycle(list.plain);
            recycle(list.large);
        }
    }
}
