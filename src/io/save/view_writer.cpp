#include "io/save/view_writer.h"

#include <tbb/task_arena.h>

#include "io/failure.h"
#include "io/parallel.h"

namespace gridlight::io {
namespace {

/// Returns the files of each view, written and closed but not yet in their places.
std::vector<OutputFiles> encode(const ViewPlan& plan, std::span<const std::size_t> batch, const HostFrame& pixels) {
    struct Job {
        PassFile planned;
        OutputFile* file;
        int layer;
    };
    std::vector<OutputFiles> files(batch.size());
    std::vector<Job> jobs;
    for (int layer = 0; layer < std::ssize(batch); ++layer) {
        for (const PassFile& planned : plan.files_of(batch[layer])) {
            jobs.push_back({planned, &files[layer].add(planned.path), layer});
        }
    }
    run_jobs(jobs.size(), [&](std::size_t index) {
        const Job& job = jobs[index];
        // A thread that waits for parts of one file takes up no other, so no more are open than there are threads.
        tbb::this_task_arena::isolate([&] { pixels.write(*job.file, job.planned, job.layer); });
        job.file->close();
    });
    return files;
}

/// An earlier run's list of cameras would be wrong for the new pictures, should this run stop half-way.
void remove_old(const std::filesystem::path& transforms) {
    std::error_code error;
    std::filesystem::remove(transforms, error);
    if (error) fail("{}: cannot be replaced: {}", transforms.native(), error.message());
}

}  // namespace

void ViewWriter::write(std::span<const std::size_t> batch, const HostFrame& pixels) {
    const auto &name_table = plan_.name_table(), &transforms = plan_.transforms();
    std::vector<OutputFiles> files = encode(plan_, batch, pixels);
    if (written_ == 0 && name_table) write_name_table(files[0].add(*name_table), scene_);
    if (written_ == 0 && transforms) remove_old(*transforms);
    for (OutputFiles& of_view : files) of_view.commit();
    written_ += batch.size();
    if (output_.on_progress) output_.on_progress(written_, plan_.views().size());
}

void ViewWriter::finish() const {
    const auto& transforms = plan_.transforms();
    if (!transforms) return;
    OutputFile file(*transforms);
    write_transforms(file, std::span(plan_.views()).first(written_));
    file.commit();
}

}  // namespace gridlight::io
