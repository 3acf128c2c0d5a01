// The public locations, and their counts from direct iteration in long numbers.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "gridlight/fractal_files.h"
#include "support/files.h"

namespace gridlight::test {

/// For a file name in the data's folder "fractal".
inline std::filesystem::path location_file(const std::string& name) {
    return data_folder() / "fractal" / name;
}

struct SampleTally {
    int stable = 0, wrong = 0;
};

/// Draws the location at the size of its table, and compares the counts that a millionth of a pixel does not change.
inline SampleTally check_samples(const Device& device, const std::string& name,
                                 Precision precision = Precision::automatic) {
    constexpr Size size{64, 36};
    const auto [view, stated] = load_location(location_file(name));
    const std::vector<std::uint32_t> counts =
        Fractal(device, view, {.size = size, .iterations = stated.iterations, .precision = precision})
            .counts()
            .download();
    std::ifstream table(location_file(name.substr(0, name.find('.')) + ".tsv"));
    SampleTally tally;
    std::uint32_t count = 0;
    for (int x = 0, y = 0, is_stable = 0; table >> x >> y >> count >> is_stable;) {
        const int row = view.flipped ? size.height - 1 - y : y;
        tally.stable += is_stable;
        tally.wrong += is_stable != 0 && counts[row * size.width + x] != count ? 1 : 0;
    }
    return tally;
}

}  // namespace gridlight::test
