#include "cli/command.hpp"

#include <CLI/CLI.hpp>

#include "output/exit_code.hpp"

namespace hookline {

Flag Flag::required() { return Flag(option_->required()); }
Flag Flag::excludes(Flag other) { return Flag(option_->excludes(other.option_)); }
Flag Flag::needs(Flag other) { return Flag(option_->needs(other.option_)); }
Flag Flag::comma_separated() { return Flag(option_->delimiter(',')); }
Flag Flag::shown_as(const std::string& value) { return Flag(option_->type_name(value)); }
Flag Flag::under(const std::string& heading) { return Flag(option_->group(heading)); }

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  return {*app_->add_subcommand(name, help), *chosen_};
}

void Command::when_chosen(std::function<int()> run) {
  app_->callback([chosen = chosen_, command = std::move(run)] { *chosen = command; });
}

Flag Command::flag(const std::string& name, bool& value, const std::string& help) {
  return Flag(app_->add_flag(name, value, help));
}

Flag Command::toggle(const std::string& name, const std::function<void(bool)>& take,
                     const std::string& help) {
  return Flag(app_->add_flag_function(
      text(name, ",!--no-", name.substr(2)), [take](std::int64_t count) { take(count > 0); },
      help));
}

Flag Command::values(const std::string& name, const std::function<void(const std::string&)>& take,
                     const std::string& help) {
  const auto take_all = [take](const std::vector<std::string>& given) {
    std::ranges::for_each(given, take);
  };
  return Flag(app_->add_option_function<std::vector<std::string>>(name, take_all, help)
                  ->allow_extra_args(!name.starts_with('-')));
}

Flag Command::one_value(const std::string& name,
                        const std::function<void(const std::string&)>& take,
                        const std::string& help) {
  return Flag(app_->add_option_function<std::string>(name, take, help));
}

Flag Command::option(const std::string& name, std::string& value, const std::string& help) {
  return one_value(
      name, [&value](const std::string& given) { value = given; },
      value.empty() ? help : text(help, " (default: ", value, ")"));
}

Flag Command::option(const std::string& name, std::filesystem::path& value,
                     const std::string& help) {
  return one_value(
             name, [&value](const std::string& given) { value = given; }, help)
      .shown_as("PATH");
}

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                void (*declare)(Command)) {
  return exit_code_of(name, [&] {
    CLI::App app(description, name);
    app.set_version_flag("--version", HOOKLINE_VERSION);
    std::function<int()> chosen;
    declare({app, chosen});
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      // A mistyped word is a likelier cause than whatever its absence has left missing.
      if (const std::vector unknown = app.remaining(true);
          !unknown.empty() && error.get_exit_code() != 0) {
        refuse(in_quotes(unknown.front()), " is not a command or flag here; see --help");
      }
      return app.exit(error) == 0 ? kExitSuccess : kExitBadInput;
    }
    return chosen();
  });
}

}  // namespace hookline
