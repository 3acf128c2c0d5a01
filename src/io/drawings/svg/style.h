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

/// Values by property. Both are in lower case, except for a `url`.
class Style {
public:
    /// Of two values the `!important` one wins, or else that of the later rule, or else the one added later. Properties
    /// that do not matter are dropped.
    void add(std::string_view property, std::string_view value, std::size_t rule = 0);
    void add(const Style& other);
    /// Its values win over these whatever their rule, unless only these are `!important`.
    void add_stronger(const Style& stronger);

    /// Empty if it has none, or says to inherit it.
    std::string_view operator[](std::string_view property) const;
    /// Whether it has a value other than `none`.
    bool has(std::string_view property) const { return !(*this)[property].empty() && (*this)[property] != "none"; }
    bool is_empty() const { return declarations_.empty(); }

private:
    struct Declaration {
        std::string value;
        bool is_important;
        std::size_t rule;
    };

    void add(const std::string& property, const Declaration& declaration);

    std::map<std::string, Declaration, std::less<>> declarations_;
};

/// Rules whose selector is `*` or a tag, a class or an id, or a tag with either. Others are errors if they matter.
class StyleSheet {
public:
    void add_rules(std::string_view text, Omissions& omissions);

    /// From its attributes, the rules and its `style`, without what it inherits. Throws if CSS sets its geometry.
    Style style_of(Element element) const;

private:
    void add_rule(std::string_view selectors, std::string_view body);

    std::map<std::string, Style> by_selector_;
    std::size_t rule_count_ = 0;
};

}  // namespace gridlight::io::svg
