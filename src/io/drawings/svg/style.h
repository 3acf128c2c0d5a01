// The CSS properties that decide whether an element is drawn, and in what shape.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/drawings/omissions.h"
#include "io/drawings/svg/element.h"

namespace gridlight::io::svg {

/// Values by property, both in lower case.
class Style {
public:
    /// A later value wins, unless only the earlier one is `!important`. Properties that do not matter are dropped.
    void add(std::string_view property, std::string_view value);
    void add(const Style& later);

    /// Empty if it has none, or says to inherit it.
    std::string_view operator[](std::string_view property) const;
    /// Whether it has a value other than `none`.
    bool has(std::string_view property) const { return !(*this)[property].empty() && (*this)[property] != "none"; }
    bool is_empty() const { return declarations_.empty(); }

private:
    struct Declaration {
        std::string value;
        bool is_important;
    };

    void add(const std::string& property, const Declaration& declaration);

    std::map<std::string, Declaration, std::less<>> declarations_;
};

/// Rules whose selector is `*` or a tag, a class or an id, or a tag with either. Others are noted if they matter.
class StyleSheet {
public:
    void add_rules(std::string_view text, Omissions& omissions);

    /// From its attributes, the rules and its `style`, without what it inherits. Throws if CSS sets its geometry.
    Style style_of(Element element) const;

private:
    void add_rule(std::string_view selectors, std::string_view body, Omissions& omissions);

    std::vector<Style> rules_;
    std::multimap<std::string, std::size_t> rules_by_selector_;
};

}  // namespace gridlight::io::svg
