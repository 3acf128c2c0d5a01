// Declaring commands and options to CLI11. It is slow to compile, so only main.cpp includes the headers that use it.
#pragma once

#include <CLI/CLI.hpp>

#include "values.h"

namespace gridlight::cli {

/// Adds an option whose text goes through `use`, which throws an Error if it is wrong.
inline CLI::Option* add(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        const std::function<void(const std::string&)>& use) {
    const auto use_each = [=](const CLI::results_t& texts) {
        try {
            for (const std::string& text : texts) use(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
        return true;
    };
    return app.add_option(name, use_each, help)->type_name(form);
}

template <class Value, class Parse>
auto into(Value& value, Parse parse) {
    return [&value, parse](const std::string& text) { value = parse(text); };
}

template <class Value>
auto into(Value& value) {
    return [&value](const std::string& text) { value = text; };
}

template <class Value, class Parse>
auto onto(std::vector<Value>& values, Parse parse) {
    return [&values, parse](const std::string& text) { values.push_back(parse(text)); };
}

inline void allow_list(CLI::Option* option) {
    option->delimiter(',')->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

template <class Command>
CLI::App& add_command(CLI::App& app, Command& command, const std::string& name, const std::string& help) {
    CLI::App& added = *app.add_subcommand(name, help)->callback([&command] { command.run(); });
    add(added, "--device", "NAME", "auto (the default), cpu, cuda or cuda:N", into(command.device, parse_device));
    return added;
}

}  // namespace gridlight::cli
