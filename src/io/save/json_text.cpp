// The writers' only use of nlohmann's JSON library.
#include "io/save/json_text.h"

#include <nlohmann/json.hpp>

namespace gridlight::io {

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false,
                                     nlohmann::json::error_handler_t::replace);
}

std::string json_array(std::size_t count, const std::function<std::string(std::size_t)>& element) {
    std::string array = "[";
    for (std::size_t index = 0; index < count; ++index)
        array.append(index == 0 ? "\n  " : ",\n  ").append(element(index));
    return array + "\n]";
}

}  // namespace gridlight::io
