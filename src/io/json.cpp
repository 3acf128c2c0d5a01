// The readers' only use of nlohmann's JSON library.
#include "io/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace gridlight::io {
namespace {

/// More bytes than any file has, with room to multiply by the largest stride.
constexpr double largest_whole = 0x1p48;

/// The library's message without its `[json.exception...]` tag, nor its echo of a token, which may be a whole buffer.
std::string_view reason(const nlohmann::json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);
    return message.substr(0, message.find("; last read"));
}

}  // namespace

Json Json::parse(std::string_view text) try {
    auto tree = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
    if (!tree->is_object()) io::fail("the JSON is not an object");
    Json root(tree.get(), "");
    root.tree_ = std::move(tree);
    return root;
} catch (const nlohmann::json::exception& error) {
    io::fail("JSON: {}", reason(error));
}

Json Json::operator[](std::string_view key) const {
    std::string place = (place_.empty() ? "" : place_ + '.').append(key);
    if (!*this) return {nullptr, std::move(place)};
    if (!value_->is_object()) fail_to_be("an object");
    const auto member = value_->find(key);
    return {member == value_->end() || member->is_null() ? nullptr : &*member, std::move(place)};
}

std::size_t Json::size() const {
    if (!*this) return 0;
    if (!value_->is_array()) fail_to_be("an array");
    return value_->size();
}

Json Json::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", place_, index)};
}

std::vector<Json> Json::elements() const {
    std::vector<Json> elements;
    elements.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) elements.push_back(at(index));
    return elements;
}

std::size_t Json::whole() const {
    const double value = number();
    if (value < 0 || value > largest_whole || value != std::floor(value)) fail_to_be("a count or an index");
    return static_cast<std::size_t>(value);
}

std::size_t Json::index_into(const Json& array) const {
    const std::size_t index = whole();
    if (index >= array.size()) fail("{} is past the {} {}", index, array.size(), array.place());
    return index;
}

double Json::number() const {
    if (!*this || !value_->is_number()) fail_to_be("a number");
    return value_->get<double>();
}

bool Json::flag_or(bool fallback) const {
    if (!*this) return fallback;
    if (!value_->is_boolean()) fail_to_be("true or false");
    return value_->get<bool>();
}

std::string_view Json::text() const {
    if (!*this || !value_->is_string()) fail_to_be("a string");
    return value_->get_ref<const std::string&>();
}

std::vector<double> Json::numbers() const {
    std::vector<double> values(size());
    read_numbers(values);
    return values;
}

void Json::read_numbers(std::span<double> numbers) const {
    if (size() != numbers.size()) fail("has {} numbers, not {}", size(), numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        // A view spells out its place, which takes far longer than reading the number.
        const nlohmann::json& element = (*value_)[index];
        numbers[index] = element.is_number() ? element.get<double>() : at(index).number();
    }
}

void Json::fail_to_be(std::string_view expected) const {
    if (!*this) fail("is missing");
    if (value_->is_structured()) fail("an {} is not {}", value_->type_name(), expected);
    fail("{} is not {}", value_->is_string() ? quote(value_->get_ref<const std::string&>()) : value_->dump(), expected);
}

}  // namespace gridlight::io
