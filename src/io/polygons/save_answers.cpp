// Writes lists of answers, and checks where any output goes.
#include <fmt/compile.h>

#include "gridlight/save.h"
#include "gridlight/save_relations.h"
#include "io/bytes.h"
#include "io/failure.h"
#include "io/parallel.h"
#include "io/save/input_files.h"
#include "io/save/npy.h"
#include "io/text.h"

namespace gridlight {
namespace {

using Format = RelationOutput::Format;

template <class Answer>
std::string lines_of(std::span<const Answer> answers) {
    std::string lines;
    for (const Answer answer : answers) lines.append(name_of(answer)) += '\n';
    return lines;
}

template <class Answer>
void append_row(std::string& text, const Placements& placements, std::size_t index, Answer answer) {
    // Three doubles have at most 24 letters each.
    constexpr std::size_t longest_row = 128;
    char row[longest_row];
    const DVec2 offset = placements.offsets.empty() ? DVec2(0) : placements.offsets[index];
    char* end = fmt::format_to(row, FMT_COMPILE("{},{},"), offset.x, offset.y);
    if (!placements.degrees.empty()) end = fmt::format_to(end, FMT_COMPILE("{},"), placements.degrees[index]);
    text.append(row, fmt::format_to(end, FMT_COMPILE("{}\n"), name_of(answer)));
}

/// Formats a batch of pieces on all cores, writes it, and goes on to the next.
template <class Answer>
void write_table(OutputFile& file, const Placements& placements, std::span<const Answer> answers) {
    for (const std::size_t count : {placements.offsets.size(), placements.degrees.size()}) {
        if (count != 0 && count != answers.size())
            io::fail("{}: {} placements do not go with {} answers", file.path().native(), count, answers.size());
    }
    file.write(placements.degrees.empty() ? "dx,dy,relation\n" : "dx,dy,degrees,relation\n");
    constexpr std::size_t piece_rows = 2048, batch_pieces = 64;
    std::vector<std::string> pieces(batch_pieces);
    for (std::size_t batch = 0; batch < answers.size(); batch += batch_pieces * piece_rows) {
        io::run_jobs(batch_pieces, [&](std::size_t piece) {
            // A local string shares no cache line with those of other threads.
            std::string text = std::move(pieces[piece]);
            text.clear();
            const std::size_t first = batch + piece * piece_rows;
            for (std::size_t index = first; index < std::min(first + piece_rows, answers.size()); ++index)
                append_row(text, placements, index, answers[index]);
            pieces[piece] = std::move(text);
        });
        for (const std::string& piece : pieces) file.write(piece);
    }
}

template <class Answer>
void save_list(const RelationOutput& output, const Placements& placements, std::span<const Answer> answers) {
    output.validate();
    OutputFile file(output.path, answers.size());
    switch (output.format()) {
        case Format::txt:
            file.write(lines_of(answers));
            break;
        case Format::csv:
            write_table(file, placements, answers);
            break;
        case Format::npy:
            file.write(io::npy_header("|u1", {std::ssize(answers)}));
            file.write(io::bytes_of(answers));
            break;
        default:
            io::fail("{}: a list of answers is written as .txt, .csv or .npy", output.path.native());
    }
    file.commit();
}

}  // namespace

Format RelationOutput::format() const {
    constexpr std::pair<std::string_view, Format> formats[] = {{".txt", Format::txt},
                                                               {".csv", Format::csv},
                                                               {".npy", Format::npy},
                                                               {".png", Format::png},
                                                               {".svg", Format::svg}};
    for (const auto& [extension, named] : formats) {
        if (io::matches(path.extension().native(), extension)) return named;
    }
    io::fail("{}: the extension picks the format, and must be .txt, .csv, .npy, .png or .svg", path.native());
}

void RelationOutput::validate() const {
    io::InputFiles protected_files;
    protected_files.add(inputs);
    protected_files.check_output(path);
    format();
    const OutputFile trial(path);
}

std::string answer_lines(std::span<const Relation> answers) {
    return lines_of(answers);
}

std::string answer_lines(std::span<const Clearance> answers) {
    return lines_of(answers);
}

void save_answers(const RelationOutput& output, const Placements& placements, std::span<const Relation> answers) {
    save_list(output, placements, answers);
}

void save_answers(const RelationOutput& output, const Placements& placements, std::span<const Clearance> answers) {
    save_list(output, placements, answers);
}

}  // namespace gridlight
