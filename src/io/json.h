// A checked view of a JSON value that knows its place in the document, such as `meshes[2].name`.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/failure.h"

namespace gridlight::io {

/// A value may be absent. Its members are then absent too, it has no elements, and reading it gives the fallback or
/// throws if there is none. A value of the wrong type always throws. A view is valid as long as its root lives.
class Json {
public:
    static Json parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& place() const { return place_; }

    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    std::size_t size() const;
    Json at(std::size_t index) const;
    std::vector<Json> elements() const;

    /// A whole number that is not negative, and small enough to be multiplied by a stride.
    std::size_t whole() const;
    std::size_t whole_or(std::size_t fallback) const { return *this ? whole() : fallback; }
    /// A whole number that is a valid index into `array`.
    std::size_t index_into(const Json& array) const;
    double number() const;
    double number_or(double fallback) const { return *this ? number() : fallback; }
    bool flag_or(bool fallback) const;
    std::string_view text() const;
    std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }

    /// An array of any number of numbers.
    std::vector<double> numbers() const;
    /// An array of numbers as a GLM vector, or as a matrix in column-major order.
    template <class Doubles>
    Doubles numbers_or(Doubles fallback) const {
        if (*this) read_numbers({reinterpret_cast<double*>(&fallback), sizeof(Doubles) / sizeof(double)});
        return fallback;
    }

    /// Throws an Error that begins with this value's place.
    template <class... Values>
    [[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) const {
        io::fail("{}: {}", place_, fmt::format(message, std::forward<Values>(values)...));
    }

private:
    Json(const nlohmann::json* value, std::string place) : value_(value), place_(std::move(place)) {}
    void read_numbers(std::span<double> numbers) const;
    [[noreturn]] void fail_to_be(std::string_view expected) const;

    std::shared_ptr<const nlohmann::json> tree_;  ///< Set in the root only.
    const nlohmann::json* value_;
    std::string place_;
};

}  // namespace gridlight::io
