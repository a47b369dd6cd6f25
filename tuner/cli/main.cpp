// The command line's grammar, and the exit code of each kind of error.
#include <CLI/CLI.hpp>
#include <iostream>
#include <mutex>

#include "tuner/cli/commands.h"
#include "tuner/cluster/cluster.h"
#include "tuner/spec/quantity.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/log.h"

namespace rooftune {
namespace {

constexpr std::string_view without_a_gpu =
    "Without a GPU these still work: list, devices, init, space, report, export, check, merge, bound, predict, and "
    "tune "
    "--replay FILE.\n"
    "Recordings to replay are in {}/*/recordings.";

using Command = ExitCode (*)(const Arguments&);

template <NamedEnum Enum>
CLI::Option* add_choice(CLI::App* command, const std::string& flag, Enum& target, const std::string& help) {
  const auto names = enum_names(target);
  const auto set = [&target](const std::string& name) { target = enum_named<Enum>(name).value(); };
  return command->add_option_function<std::string>(flag, set, help)
      ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
}

void add_quantity(CLI::App* command, const std::string& flag, std::optional<double>& target, Dimension dimension,
                  const std::string& help) {
  const auto set = [=, &target](const std::string& text) { target = parse_quantity(text, dimension, flag); };
  command->add_option_function<std::string>(flag, set, help)->type_name("AMOUNT");
}

/// A number from `least` to `most`. It is read as a real number first, so "-1" never becomes a huge unsigned one.
CLI::Validator within(double least, double most) {
  const auto check = [=](const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    const bool fits = *end == '\0' && number >= least && number <= most;
    return fits ? "" : formatted("\"{}\" is not a number from {} to {}", text, least, most);
  };
  return {check, ""};
}

class Grammar {
 public:
  explicit Grammar(Arguments& arguments) : arguments_(&arguments), options_(&arguments.options) {
    app_.set_version_flag("--version", "rooftune " ROOFTUNE_VERSION ", built with CUDA Toolkit " ROOFTUNE_TOOLKIT);
    app_.require_subcommand(0, 1);
    add_tune();
    add_run();
    add_report();
    add_export();
    add_check();
    add_predict();
    add_bound();
    add_init();
    add_space();
    add_merge();
    add_gpu(add_store(add("calibrate", "Measure a GPU's roofs and store them", calibrate_command)));
    add("list", "List the built-in kernels", list_command);
    add_store(add("devices", "List the GPUs that are present, and those in the store", devices_command));
  }

  /// Nothing if the command line asked only for help or the version.
  std::optional<Command> parse(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      const bool lacks_command = app_.get_subcommands().empty() && count > 1 && words[1][0] != '-';
      if (lacks_command) {
        throw InputError("unknown command \"{}\"{}", words[1], suggestion(words[1], names_in(commands_)));
      }
      throw InputError("{} (see --help)", error.what());
    }
    if (app_.get_subcommands().empty()) throw InputError("no command was given\n{}", app_.help());
    if (arguments_->json) arguments_->format = Format::json;
    return commands_.at(app_.get_subcommands().front()->get_name());
  }

 private:
  CLI::App* add(const std::string& name, const std::string& help, Command run) {
    commands_[name] = run;
    CLI::App* command = app_.add_subcommand(name, help);
    command->add_flag("--json", arguments_->json, "Print one JSON document");
    return command;
  }

  CLI::App* add_store(CLI::App* command) {
    const auto set = [this](const std::string& folder) { options_->store = folder; };
    options_->store = "configs";
    command->add_option_function<std::string>("--store", set, "The store's folder (default: ./configs)")
        ->type_name("DIR");
    return command;
  }

  static CLI::Option* add_file(CLI::App* command, const std::string& flag, Path& target, const std::string& help) {
    const auto set = [&target](const std::string& file) { target = file; };
    return command->add_option_function<std::string>(flag, set, help)->type_name("FILE");
  }

  CLI::Option* add_kernels(CLI::App* command, const std::string& help) {
    return command->add_option("KERNEL", options_->kernels, help);
  }

  void add_problems(CLI::App* command) {
    command->add_option("--problem", options_->problems, "A problem's name and/or field=value,... (repeatable)")
        ->allow_extra_args(false);
  }

  void add_jobs(CLI::App* command) {
    command->add_option("--jobs", options_->workers.jobs, "Compile processes (default: one a core)")
        ->check(within(1, 1024));
  }

  CLI::Option* add_gpu(CLI::App* command, const std::string& more_help = "") {
    command->add_flag("--allow-mps", options_->cards.allows_mps,
                      "Run under MPS, where a fault can reach other clients");
    return command->add_option("--device", options_->cards.devices,
                               "The GPU's ordinal or a part of its name" + more_help + " (default: the first)");
  }

  CLI::Option* add_stored_device(CLI::App* command, const std::string& help) {
    return command->add_option("--for", arguments_->stored_device, help)->type_name("DEVICE");
  }

  void add_settings(CLI::App* command) {
    command->add_option("--set", arguments_->settings, "knob=value...; other knobs keep their default");
  }

  void add_measuring(CLI::App* command) {
    add_problems(command);
    add_choice(command, "--cache", options_->cache, "Whether L2 is emptied before each run (default: cold)");
    add_min_efficiency(command);
  }

  CLI::Option* add_min_efficiency(CLI::App* command) {
    return command
        ->add_option("--min-efficiency", arguments_->min_efficiency, "Exit 1 under this share of the roof, 0 to 1")
        ->check(within(0, 1));
  }

  void add_tune() {
    CLI::App* command = add_store(add("tune", "Search, verify, time, and store the winners", tune_command));
    SearchOptions& search = options_->search;
    add_kernels(command, "Built-in kernels or spec files (default: every built-in)");
    add_gpu(command, "; a list such as 0,2; or all");
    add_measuring(command);
    add_choice(command, "--strategy", search.strategy, "Default: guided");
    add_quantity(command, "--budget", search.budget_seconds, Dimension::seconds,
                 "Time for the whole search, such as 90s or 10m");
    command->add_option("--max-trials", search.max_trials, "Configurations for each problem")->check(within(1, 1e15));
    command->add_option("--seed", search.seed, "The strategy's seed")->check(within(0, 1e19));
    add_jobs(command);
    command->add_flag("--retry", options_->retries, "Measure again what faulted, hung or shared the GPU");
    const auto set_priors = [this](const std::vector<std::string>& files) {
      options_->priors.assign(files.begin(), files.end());
    };
    command
        ->add_option_function<std::vector<std::string>>("--prior", set_priors, "A recording to learn from (repeatable)")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command->add_option("--count", options_->counted_samples, "Count this many more trials, to test the model")
        ->check(within(0, 1000));
    add_file(command, "--t4", options_->recording, "Write this run's trials as T4 (.json or .json.gz)");
    add_file(command, "--replay", arguments_->replay, "Tune on a T4 or Kernel Tuner cache file, with no GPU")
        ->excludes("--device")
        ->excludes("--cache");
    command->add_option("--pace", options_->pace, "Wait this multiple of each replayed trial's recorded time")
        ->check(within(0, 1000))
        ->needs("--replay");
    command->footer(
        "Examples:\n  rooftune tune transpose\n  rooftune tune scale.json --problem n=1000000 --budget 90s");
  }

  void add_run() {
    CLI::App* command = add_store(add("run", "Verify, time and diagnose one configuration", run_command));
    add_kernels(command, "A built-in kernel or a spec file")->required()->expected(1);
    add_settings(command);
    add_gpu(command);
    add_measuring(command);
    command->footer("Example:\n  rooftune run transpose --problem odd --set tile=64 layout=padded");
  }

  CLI::App* add_reader(const std::string& name, const std::string& help, Command run) {
    CLI::App* command = add_store(add(name, help, run));
    add_kernels(command, "Kernels or spec files (default: all in the store)");
    add_stored_device(command, "A part of a stored device's name (default: all)");
    return command;
  }

  void add_report() {
    CLI::App* command =
        add_reader("report", "Say how far the stored winners are from the roof, and why", report_command);
    add_choice(command, "--format", arguments_->format, "Default: text");
    add_file(command, "-o,--output", arguments_->output, "Write the report here");
    add_min_efficiency(command);
    command->footer("Example:\n  rooftune report transpose --format html -o report.html");
  }

  void add_export() {
    CLI::App* command = add_reader("export", "Write the stored winners as a C++ header", export_command);
    add_file(command, "-o,--output", arguments_->output, "Write the header here");
    add_file(command, "--depfile", arguments_->depfile, "Write a make rule with the files that the header depends on")
        ->needs("--output");
    command->add_option("--max-variants", arguments_->max_variants, "At most this many configurations a kernel")
        ->check(within(1, 1e6));
    add_quantity(command, "--within", arguments_->within, Dimension::share,
                 "The fewest configurations that cost at most this, such as 3%");
    command->footer("Example:\n  rooftune export scale.json -o tuned.h --within 3%");
  }

  void add_check() {
    CLI::App* command = add_reader("check", "Fail if a stored winner is stale or missing", check_command);
    CLI::Option* measure =
        command->add_flag("--measure", arguments_->measure, "Also fail if one is wrong or slower on this GPU");
    add_gpu(command)->needs(measure);
    add_min_efficiency(command);
    command->footer("Example:\n  rooftune check scale.json --measure");
  }

  void add_predict() {
    CLI::App* command =
        add_store(add("predict", "The floor, occupancy and expected time on a stored device", predict_command));
    add_kernels(command, "A built-in kernel or a spec file")->required()->expected(1);
    add_stored_device(command, "A part of a stored or shipped device's name")->required();
    add_problems(command);
    add_settings(command);
    add_choice(command, "--cache", options_->cache, "Whether L2 is empty before the run (default: cold)");
    command->footer("Example:\n  rooftune predict transpose --for a100");
  }

  void add_init() {
    CLI::App* command = add("init", "Draft a spec from a kernel's signature", init_command);
    add_file(command, "FILE", arguments_->source, "The kernel's source")->required();
    command->add_option("--kernel", arguments_->function, "Only this __global__ function (default: all, as passes)");
    add_file(command, "--compile-commands", arguments_->compile_commands,
             "Take include paths and flags from this file");
    add_file(command, "-o,--output", arguments_->output, "Write the spec here (default: beside the source)");
    command->footer("Example:\n  rooftune init src/scale.cuh --compile-commands build/compile_commands.json");
  }

  void add_bound() {
    CLI::App* command =
        add_store(add("bound", "The least time for any kernel, from its bytes and operations", bound_command));
    Envelope& envelope = arguments_->envelope;
    add_quantity(command, "--bytes", envelope.bytes, Dimension::bytes, "Read and written, such as 30MB or 512*424*140");
    add_quantity(command, "--bandwidth", envelope.bytes_per_second, Dimension::bytes_per_second, "Such as 115.2GB/s");
    add_quantity(command, "--flops", envelope.flops, Dimension::flops, "Operations; a fused multiply-add is 2");
    add_quantity(command, "--peak", envelope.flops_per_second, Dimension::flops_per_second, "Such as 65TFLOP/s");
    add_quantity(command, "--time", envelope.seconds, Dimension::seconds, "The measured time, for a verdict");
    add_stored_device(command, "Take the rates from this stored or shipped device");
    add_min_efficiency(command)->needs("--time");
    command->footer("Example:\n  rooftune bound --bytes 30MB --bandwidth 115.2GB/s --time 10ms");
  }

  void add_space() {
    CLI::App* command = add_store(add("space", "Count a kernel's valid configurations", space_command));
    add_kernels(command, "A built-in kernel or a spec file")->required()->expected(1);
    add_problems(command);
    add_stored_device(command, "A part of a stored device's name (default: the first)");
    command->add_flag("--list", arguments_->list, "List them too");
    command->add_flag("--compile", arguments_->compile, "Compile each and check its arguments; exit 1 if one fails");
    add_jobs(command);
  }

  void add_merge() {
    CLI::App* command = add_store(add("merge", "Join other stores into this one, and report conflicts", merge_command));
    command->add_option("STORE", arguments_->stores, "The stores to take from, which stay as they are")->required();
    command->footer("Example:\n  rooftune merge node1/configs node2/configs --store configs");
  }

  CLI::App app_{
      "rooftune finds the fastest correct configuration of a CUDA kernel, and says how far it is from the roof.",
      "rooftune"};
  Arguments* arguments_;
  TuneOptions* options_;
  std::map<std::string, Command> commands_;
};

ExitCode fail(bool json, ExitCode code, const std::string& message) {
  log_error(message);
  if (json) std::cout << indented_json({{"error", message}, {"exit_code", static_cast<int>(code)}}) << std::flush;
  return code;
}

/// By the command as it unwinds, or by the thread that ends a command that does not.
void report_interrupt(bool json) {
  static std::once_flag once;
  std::call_once(once, fail, json, ExitCode::interrupted,
                 "interrupted; finished trials are kept, and the same command resumes");
}

ExitCode run_command_line(int count, char** words) {
  reserve_standard_streams();
  // Under a launcher, the ranks share a tune. Any other command is each rank's own.
  const bool is_tune = count > 1 && words[1] == std::string_view("tune");
  const Placement placement = is_tune ? placement_of_this_process() : Placement{};
  const bool json = placement.rank == 0 && std::find(words, words + count, std::string_view("--json")) != words + count;
  try {
    if (is_tune) undo_default_binding();
    if (placement.rank != 0) become_relay(placement, words);
    catch_interrupts([json] { report_interrupt(json); });
    const Cluster cluster(placement, words);
    Arguments arguments;
    arguments.options.workers.ranks = cluster.sites();
    const std::optional<Command> command = Grammar(arguments).parse(count, words);
    return command ? (*command)(arguments) : ExitCode::done;
  } catch (const Interrupted&) {
    report_interrupt(json);
    return ExitCode::interrupted;
  } catch (const InputError& error) {
    return fail(json, ExitCode::bad_input, error.what());
  } catch (const std::exception& error) {
    const ExitCode code = fail(json, ExitCode::no_environment, error.what());
    if (std::string_view(error.what()).starts_with("no usable GPU")) {
      log_note(formatted(without_a_gpu, std::filesystem::weakly_canonical(installed_store()).string()));
    }
    return code;
  }
}

}  // namespace
}  // namespace rooftune

// NOLINTNEXTLINE(bugprone-exception-escape): only if reporting an error fails in turn
int main(int count, char** words) { return static_cast<int>(rooftune::run_command_line(count, words)); }
