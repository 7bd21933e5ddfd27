#ifndef HOOKLINE_CLI_COMMAND_HPP
#define HOOKLINE_CLI_COMMAND_HPP

// Command lines. CLI11 is slow to compile, so it stays behind these handles, and each command can
// declare its flags beside its code.

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/number.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace hookline {

class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}

  Flag required();
  Flag excludes(Flag other);
  Flag needs(Flag other);
  Flag comma_separated();
  // For the help: what the value is, such as "HOST:PORT", and the heading that it goes under.
  Flag shown_as(const std::string& value);
  Flag under(const std::string& heading);

 private:
  CLI::Option* option_;
};

// A name without dashes is a positional argument.
class Command {
 public:
  Command(CLI::App& app, std::function<int()>& chosen) : app_(&app), chosen_(&chosen) {}

  Command subcommand(const std::string& name, const std::string& help);
  // Returns the arguments that `run` will get, for the flags to fill in.
  template <class Arguments>
  Arguments& runs(int (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    when_chosen([run, arguments] { return run(*arguments); });
    return *arguments;
  }

  Flag flag(const std::string& name, bool& value, const std::string& help);
  // Both --name and --no-name.
  Flag toggle(const std::string& name, const std::function<void(bool)>& take,
              const std::string& help);
  // `take` is called for each value given.
  Flag values(const std::string& name, const std::function<void(const std::string&)>& take,
              const std::string& help);
  Flag option(const std::string& name, std::string& value, const std::string& help);
  Flag option(const std::string& name, std::filesystem::path& value, const std::string& help);
  template <class Value>
  Flag option(const std::string& name, std::vector<Value>& list, const std::string& help) {
    return values(
        name, [&list](const std::string& given) { list.emplace_back(given); }, help);
  }
  template <class Number>
  Flag number(const std::string& name, Number& value, std::type_identity_t<Number> low,
              std::type_identity_t<Number> high, const std::string& help) {
    const auto take = [=, &value](const std::string& given) {
      value = parse_number(name, given, low, high);
    };
    const bool has_default = value != 0 && value >= low && value < high;
    return one_value(name, take, has_default ? text(help, " (default: ", value, ")") : help)
        .shown_as("N");
  }

 private:
  void when_chosen(std::function<int()> run);
  Flag one_value(const std::string& name, const std::function<void(const std::string&)>& take,
                 const std::string& help);

  CLI::App* app_;
  std::function<int()>* chosen_;
};

// The whole of a main(): parses what `declare` describes, runs the command and gives its exit code.
int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                void (*declare)(Command));

}  // namespace hookline

#endif
