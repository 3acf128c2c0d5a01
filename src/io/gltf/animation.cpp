// Samples an animation's channels, as the specification's appendix "Animation Sampler Interpolation Modes" defines.
#include "io/gltf/animation.h"

#include <cmath>

#include "io/choose_animation.h"
#include "io/float_range.h"
#include "io/gltf/accessor.h"
#include "io/gltf/placement.h"

namespace gridlight::io::gltf {
namespace {

enum class Interpolation { step, linear, cubic_spline };

Interpolation read_interpolation(const Json& json) {
    const std::string_view name = json.text_or("LINEAR");
    if (name == "LINEAR") return Interpolation::linear;
    if (name == "STEP") return Interpolation::step;
    if (name == "CUBICSPLINE") return Interpolation::cubic_spline;
    json.fail("{} is not an interpolation", quote(name));
}

std::vector<float> read_key_times(Document& document, const Json& reference) {
    const Accessor accessor = open_accessor(document, reference);
    check_shape(accessor, reference, accessor.count, 1);
    if (accessor.count == 0) reference.fail("has no keyframes");
    std::vector<float> times(accessor.count);
    for (std::size_t key = 0; key < times.size(); ++key) {
        times[key] = accessor.component(key, 0);
        if (!std::isfinite(times[key]) || (key > 0 && times[key] < times[key - 1])) {
            reference.fail("the time {} of keyframe {} is out of order", times[key], key);
        }
    }
    return times;
}

/// Where a time lies among keyframes. At a keyframe and beyond either end, both keys are the same.
struct Moment {
    std::size_t before = 0;
    std::size_t after = 0;
    double share = 0;  ///< Of the way from the one to the other.
    double duration = 0;
};

Moment locate(const std::vector<float>& times, float time) {
    const std::size_t after = std::ranges::upper_bound(times, time) - times.begin();
    if (after == 0) return {};
    const std::size_t before = after - 1;
    if (after == times.size() || times[before] == time) return {before, before};
    const double duration = double{times[after]} - times[before];
    return {before, after, (double{time} - times[before]) / duration, duration};
}

/// A sampler's output: for each keyframe a value, between two tangents in a cubic spline.
class Curve {
public:
    /// A `width` of 1 stands for morph weights, of which a value has any number.
    Curve(Document& document, const Json& sampler, std::size_t key_count, int width)
        : reference_(sampler["output"]),
          output_(open_accessor(document, reference_)),
          interpolation_(read_interpolation(sampler["interpolation"])),
          parts_(interpolation_ == Interpolation::cubic_spline ? 3 : 1),
          elements_(width == 1 ? std::max<std::size_t>(output_.count / (key_count * parts_), 1) : 1) {
        check_shape(output_, reference_, key_count * parts_ * elements_, width);
    }

    std::vector<double> at(const Moment& moment) const {
        std::vector<double> numbers(elements_ * output_.width);
        for (std::size_t n = 0; n < numbers.size(); ++n) numbers[n] = interpolate(moment, n);
        return numbers;
    }

    template <class Vector>
    Vector vector_at(const Moment& moment) const {
        Vector vector;
        for (int axis = 0; axis < Vector::length(); ++axis) vector[axis] = interpolate(moment, axis);
        return vector;
    }

    /// A quaternion of any length. Linear interpolation follows the shorter arc.
    glm::dvec4 rotation_at(const Moment& moment) const {
        if (interpolation_ != Interpolation::linear) return vector_at<glm::dvec4>(moment);
        const auto key = [&](std::size_t index) { return unit_quaternion(vector_at<glm::dvec4>({index, index})); };
        const glm::dquat rotation = glm::slerp(key(moment.before), key(moment.after), moment.share);
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }

private:
    enum Part { in_tangent = -1, value = 0, out_tangent = 1 };

    double number(std::size_t key, Part part, std::size_t n) const {
        const std::size_t first = (key * parts_ + parts_ / 2 + part) * elements_;
        const double stored = output_.component(first + n / output_.width, static_cast<int>(n % output_.width));
        if (!std::isfinite(stored)) reference_.fail("keyframe {} holds {}", key, stored);
        return stored;
    }

    double interpolate(const Moment& moment, std::size_t n) const {
        const double from = number(moment.before, value, n);
        if (interpolation_ == Interpolation::step || moment.before == moment.after) return from;
        const double to = number(moment.after, value, n);
        const double t = moment.share;
        if (interpolation_ == Interpolation::linear) return std::lerp(from, to, t);
        const double slopes = (1 - t) * number(moment.before, out_tangent, n) - t * number(moment.after, in_tangent, n);
        return std::lerp(from, to, t * t * (3 - 2 * t)) + moment.duration * t * (1 - t) * slopes;
    }

    Json reference_;
    Accessor output_;
    Interpolation interpolation_;
    std::size_t parts_;     ///< For each keyframe.
    std::size_t elements_;  ///< Of the accessor, for each part.
};

Pose sample(Document& document, const Json& animation, float time) {
    Pose pose;
    std::map<std::size_t, std::vector<float>> times_by_accessor;
    const Json samplers = animation["samplers"];
    for (const Json& channel : animation["channels"].elements()) {
        const Json node = channel["target"]["node"];
        if (!node) continue;  // Its target is an extension's, which has a warning of its own.
        const std::string_view path = channel["target"]["path"].text();
        if (document.follow(node, "nodes")["matrix"] && path != "weights") {
            document.source().warn("nodes with a matrix cannot be animated", label("node", "", node.whole()));
            continue;
        }
        const Json sampler = samplers.at(channel["sampler"].index_into(samplers));
        std::vector<float>& times = times_by_accessor[sampler["input"].whole()];
        if (times.empty()) times = read_key_times(document, sampler["input"]);
        const Moment moment = locate(times, time);
        const auto curve = [&](int width) { return Curve(document, sampler, times.size(), width); };
        NodePose& target = pose[node.whole()];
        if (path == "translation") {
            target.translation = curve(3).vector_at<DVec3>(moment);
        } else if (path == "rotation") {
            target.rotation = curve(4).rotation_at(moment);
        } else if (path == "scale") {
            target.scale = curve(3).vector_at<DVec3>(moment);
        } else if (path == "weights") {
            target.weights = curve(1).at(moment);
        } else {
            document.source().warn("properties are not animated", quote(path));
        }
    }
    return pose;
}

}  // namespace

Pose read_pose(Document& document, const LoadOptions& options) {
    const Json animations = document["animations"];
    std::vector<std::string_view> names;
    for (const Json& animation : animations.elements()) names.push_back(animation["name"].text_or(""));
    const std::optional<std::size_t> chosen = choose_animation(names, options, document.source());
    if (!chosen) return {};
    // Key times are floats, so 0.1 has to become one too if it is to meet the keyframe at 0.1.
    return sample(document, animations.at(*chosen), clamped(options.pose_time.value_or(0), -unbounded, unbounded));
}

}  // namespace gridlight::io::gltf
