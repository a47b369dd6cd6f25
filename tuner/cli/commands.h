// The commands: each calls the library, prints, and returns its exit code.
#pragma once

#include "tuner/store/document.h"
#include "tuner/tuning/tune.h"

namespace rooftune {

enum class ExitCode : std::uint8_t { done = 0, failed = 1, bad_input = 2, no_environment = 3, interrupted = 130 };

/// What `bound` is told about a kernel and its GPU.
struct Envelope {
  std::optional<double> bytes;
  std::optional<double> bytes_per_second;
  std::optional<double> flops;
  std::optional<double> flops_per_second;
  std::optional<double> seconds;
};

enum class Format : std::uint8_t { text, markdown, html, json };
constexpr auto enum_names(Format /*tag*/) { return std::array{"text", "markdown", "html", "json"}; }

/// The command line, parsed. Each command reads the part that it has options for.
struct Arguments {
  TuneOptions options;
  Envelope envelope;
  bool json = false;
  Path replay;
  Path output;
  std::vector<std::string> settings;
  std::optional<double> min_efficiency;
  bool list = false;
  bool compile = false;
  Format format = Format::text;
  std::optional<std::size_t> max_variants;
  std::optional<double> within;  ///< 0.03 for 3%
  bool measure = false;
  std::string stored_device;  ///< `--for`
  Path source;
  std::string function;
  Path compile_commands;
  Path depfile;
  std::vector<std::string> stores;  ///< to merge
};

ExitCode tune_command(const Arguments& arguments);
ExitCode run_command(const Arguments& arguments);
ExitCode calibrate_command(const Arguments& arguments);

ExitCode report_command(const Arguments& arguments);
ExitCode export_command(const Arguments& arguments);
ExitCode check_command(const Arguments& arguments);
ExitCode merge_command(const Arguments& arguments);

ExitCode predict_command(const Arguments& arguments);
ExitCode init_command(const Arguments& arguments);
ExitCode bound_command(const Arguments& arguments);
ExitCode space_command(const Arguments& arguments);
ExitCode list_command(const Arguments& arguments);
ExitCode devices_command(const Arguments& arguments);

/// To the file that `-o` names, or stdout.
void emit(const Arguments& arguments, const std::string& text);

/// Whether every winner reaches `--min-efficiency`; those that do not are logged.
bool meets_min_efficiency(const Arguments& arguments, const std::vector<Entry>& entries);

}  // namespace rooftune
