// An SVG file's XML: its elements, their names, and what refers to what.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/drawings/svg/element.h"

namespace gridlight::io::svg {

class Document {
public:
    /// Takes UTF-8, UTF-16 and Latin-1. Throws unless it is well-formed, its root is `svg`, and its `use` elements
    /// are free of cycles and copy no more than the limit.
    explicit Document(std::string_view bytes);

    Element root() const { return xml_.document_element(); }
    /// False for text, and for what editors add in namespaces of their own.
    bool is_svg(pugi::xml_node node) const { return ordinals_.contains(node); }
    /// `path "tab"`, or `path 3` for the file's third path if it has no id.
    std::string name_of(Element element) const;
    /// What `#id` refers to, if the file has it.
    Element find(std::string_view reference) const;
    /// Throws, with the name of the `use`, unless the file has it.
    Element target_of(Element use) const;
    /// Whether a comment says that Adobe Illustrator wrote it.
    bool is_from_illustrator() const;
    /// The text of all `style` elements.
    const std::string& style_rules() const { return style_rules_; }
    /// Throws if an element this far below the root, through any `use`, is past the limit.
    void check_depth(Element element, int depth) const;

private:
    void index(Element element, int depth);
    std::size_t copied_bytes(Element element, bool is_copy, int depth);

    pugi::xml_document xml_;
    std::string_view namespace_;
    std::map<std::string_view, std::size_t> tag_counts_;
    std::map<Element, std::size_t> ordinals_;
    std::unordered_map<std::string_view, Element> by_id_;
    std::map<Element, std::optional<std::size_t>> target_bytes_;  ///< Without a value while it is being counted.
    std::string style_rules_;
};

}  // namespace gridlight::io::svg
