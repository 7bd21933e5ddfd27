// The commands that turn a recording into another kind of file.

#include <unistd.h>

#include <fstream>
#include <iostream>

#include "analysis/export.hpp"
#include "analysis/report.hpp"
#include "base/named.hpp"
#include "output/exit_code.hpp"
#include "replay_command.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

struct Word {
  std::string_view name;
};
constexpr std::array<Word, 2> kExportFormats{{{"csv"}, {"jsonl"}}};  // as in ExportRequest::Format
constexpr std::array<Word, 2> kRowTypes{{{"telemetry"}, {"events"}}};

// To standard output, if the path is empty.
void write_output(const std::filesystem::path& path, std::string_view extension,
                  const std::function<void(std::ostream&)>& write) {
  check_replaceable(path, extension);
  std::ofstream file;
  if (!path.empty()) file.open(path, std::ios::binary);
  std::ostream& out = path.empty() ? std::cout : file;
  if (!out) refuse(path.string(), ": ", std::generic_category().message(errno));
  write(out);
  if (!out.flush()) {
    throw std::system_error(errno, std::generic_category(),
                            path.empty() ? "standard output" : path.string());
  }
}

struct ExportArguments {
  std::filesystem::path file;
  std::filesystem::path output;
  std::string format;
  std::string only;
  ExportRequest request;
};

int export_command(const ExportArguments& arguments) {
  std::string format = arguments.format;
  if (format.empty()) format = extension_of(arguments.output) == ".jsonl" ? "jsonl" : "csv";
  ExportRequest request = arguments.request;
  request.format =
      static_cast<ExportRequest::Format>(index_named(kExportFormats, format, "format"));
  if (!arguments.only.empty()) {
    request.has_telemetry = index_named(kRowTypes, arguments.only, "kind of row") == 0;
    request.has_events = !request.has_telemetry;
  }
  const Recording recording(arguments.file);
  const Export rows(recording, request);
  if (request.has_telemetry && !request.is_from_poses && !recording.can_resimulate()) {
    std::cerr << "hookline: the race was run by simulation version "
              << recording.simulation_version()
              << ", so its telemetry comes from the poses of every " << kTicksPerPose
              << "th tick\n";
  }
  write_output(arguments.output, text(".", format), [&](std::ostream& out) { rows.write(out); });
  return kExitSuccess;
}

struct ReportArguments {
  std::filesystem::path file;
  std::filesystem::path output;
};

int report_command(const ReportArguments& arguments) {
  if (arguments.output.empty() && isatty(STDOUT_FILENO) != 0) {
    refuse("the report is a web page; name a file for it, as in --output race.html");
  }
  const std::string page = html_report(Recording(arguments.file));
  write_output(arguments.output, ".html", [&](std::ostream& out) { out << page; });
  return kExitSuccess;
}

void add_files(Command command, std::filesystem::path& recording, std::filesystem::path& output) {
  command.option("FILE", recording, "A recording").required();
  command.option("-o,--output", output, "The file to write (default: standard output)");
}

}  // namespace

void add_export_command(Command replay) {
  Command command = replay.subcommand("export", "Write telemetry and events as CSV or JSON Lines");
  ExportArguments& arguments = command.runs(export_command);
  ExportRequest& request = arguments.request;
  add_files(command, arguments.file, arguments.output);
  command.option("--format", arguments.format,
                 "csv or jsonl (default: by the output's name, or csv)");
  command.number("--from", request.first_tick, 0, kMaxRecordedTicks, "The first tick")
      .shown_as("TICK");
  command.number("--to", request.last_tick, 0, kMaxRecordedTicks, "The last tick").shown_as("TICK");
  command.number("--every", request.every, 1, kMaxRecordedTicks,
                 "Keep the telemetry of every Nth tick");
  command.option("--car", request.cars, "Only this car, by name or seat; can be repeated")
      .shown_as("CAR");
  command.option("--only", arguments.only, "telemetry or events");
  command.flag("--poses", request.is_from_poses, "Take the recorded poses, and do not re-simulate");
}

void add_report_command(Command replay) {
  Command command =
      replay.subcommand("report", "Write a web page with a map, positions, speeds and events");
  ReportArguments& arguments = command.runs(report_command);
  add_files(command, arguments.file, arguments.output);
}

}  // namespace hookline
