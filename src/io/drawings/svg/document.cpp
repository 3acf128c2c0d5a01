// Parsing and indexing an SVG file, and measuring what it expands to before anything is expanded.
#include "io/drawings/svg/document.h"

#include <algorithm>
#include <cstring>

#include "io/drawings/limits.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

std::string_view namespace_of(Element element) {
    const std::string_view name = element.name();
    const std::size_t colon = name.find(':');
    const std::string declaration =
        colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
    for (; element; element = element.parent()) {
        if (const pugi::xml_attribute attribute = element.attribute(declaration.c_str())) return attribute.value();
    }
    return {};
}

/// A plain `href` comes before XLink's.
std::string_view reference_of(Element use) {
    const auto is_link = [](pugi::xml_attribute attribute) { return without_prefix(attribute.name()) == "href"; };
    return without_white_space((use.attribute("href") ? use.attribute("href") : use.find_attribute(is_link)).value());
}

std::size_t bytes_of(Element element) {
    std::size_t bytes = 0;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        bytes += std::strlen(attribute.name()) + std::strlen(attribute.value());
    }
    return std::max(bytes, least_element_bytes);
}

}  // namespace

Document::Document(std::string_view bytes) {
    const pugi::xml_parse_result result =
        xml_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_comments);
    if (!result)
        fail("the XML is cut off or malformed at byte {}: {}", result.offset, lower_case(result.description()));
    if (tag_of(root()) != "svg") fail("the root element is {}, not svg", quote(root().name()));
    namespace_ = namespace_of(root());
    index(root(), 0);
    copied_bytes(root(), false, 0);
}

std::string Document::name_of(Element element) const {
    return label(tag_of(element), element.attribute("id").value(), ordinals_.at(element));
}

Element Document::target_of(Element use) const {
    const Element target = find(reference_of(use));
    if (!target) fail("{}: {} is not an element of this file", name_of(use), quote(reference_of(use)));
    return target;
}

bool Document::is_from_illustrator() const {
    const auto says_so = [](pugi::xml_node node) {
        return node.type() == pugi::node_comment &&
               without_white_space(node.value()).starts_with("Generator: Adobe Illustrator");
    };
    return xml_.find_child(says_so) || root().find_child(says_so);
}

void Document::check_depth(Element element, int depth) const {
    if (depth > max_drawing_depth) {
        fail("{}: elements are nested deeper than the limit of {}", name_of(element), max_drawing_depth);
    }
}

void Document::index(Element element, int depth) {
    // Illustrator names the namespace by an entity, which is not expanded. So the root's counts, whatever it reads.
    const std::string_view space = namespace_of(element);
    if (!space.empty() && space != namespace_ && space != "http://www.w3.org/2000/svg") return;
    ordinals_[element] = ++tag_counts_[tag_of(element)];
    check_depth(element, depth);
    if (const pugi::xml_attribute id = element.attribute("id")) by_id_.emplace(id.value(), element);
    for (const pugi::xml_node child : element) {
        if (child.type() == pugi::node_element) index(child, depth + 1);
        if (tag_of(element) == "style" && child.type() != pugi::node_comment) style_rules_ += child.value();
    }
}

Element Document::find(std::string_view reference) const {
    const auto found = reference.starts_with('#') ? by_id_.find(reference.substr(1)) : by_id_.end();
    return found == by_id_.end() ? Element() : found->second;
}

std::size_t Document::copied_bytes(Element element, bool is_copy, int depth) {
    check_depth(element, depth);
    std::size_t bytes = is_copy ? bytes_of(element) : 0;
    for (const pugi::xml_node child : element) {
        bytes += is_svg(child) ? copied_bytes(child, is_copy, depth + 1) : is_copy ? least_element_bytes : 0;
    }
    if (const Element target = tag_of(element) == "use" ? find(reference_of(element)) : Element()) {
        const auto [entry, is_new] = target_bytes_.try_emplace(target);
        std::optional<std::size_t>& target_bytes = entry->second;
        if (is_new) target_bytes = copied_bytes(target, true, depth + 1);
        if (!target_bytes) fail("{}: {} contains itself", name_of(element), name_of(target));
        bytes += *target_bytes;
    }
    if (bytes > max_copied_bytes) {
        fail("{}: {} bytes that use elements copy are past the limit of {}", name_of(element), bytes, max_copied_bytes);
    }
    return bytes;
}

}  // namespace gridlight::io::svg
