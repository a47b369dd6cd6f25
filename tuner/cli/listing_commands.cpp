// The commands that describe spaces, kernels and devices.
#include <algorithm>

#include "tuner/cli/commands.h"
#include "tuner/output/phrases.h"
#include "tuner/output/table.h"
#include "tuner/store/profile_json.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/log.h"
#include "tuner/tuning/open_gpus.h"
#include "tuner/tuning/preflight.h"
#include "tuner/tuning/stored.h"

namespace rooftune {
namespace {

/// Some seconds.
constexpr std::uint64_t counting_steps = 100'000'000;

double estimate_valid(const Space& space) {
  constexpr int draws = 1'000'000;
  std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed): every run must print the same
  int hits = 0;
  for (int draw = 0; draw < draws; ++draw) hits += space.draw(random) ? 1 : 0;
  return space.total() * hits / draws;
}

/// An integer where one can hold it.
Json count_json(double count) { return count < 0x1p63 ? Json(static_cast<std::uint64_t>(count)) : Json(count); }

Json describe_space(const Job& job, const Arguments& arguments, Compilers& compilers, std::string& text) {
  const Space& space = job.space();
  const std::optional<std::uint64_t> valid = space.count(counting_steps);
  Json document{{"valid", valid}, {"total", count_json(space.total())}};
  if (!valid) document["estimated_valid"] = estimate_valid(space);
  text +=
      formatted("{}/{}: {} valid of {:.0f}{}\n", job.spec().name, job.task().problem.name,
                valid ? std::to_string(*valid) : formatted("about {:.3g}", document["estimated_valid"].get<double>()),
                space.total(), valid ? "" : " (too many to count; estimated from a million draws)");
  for (std::optional<Point> point = arguments.list ? std::optional(space.first()) : std::nullopt; point;
       point = space.next(*point)) {
    check_interrupt();
    if (arguments.json) {
      document["configurations"].push_back(space.configuration(*point));
    } else {
      text += formatted("  {}\n", configuration_text(space.configuration(*point)));
    }
  }
  if (arguments.compile) {
    Json& failures = document["failures"] = Json::array();
    compile_space(job, compilers, [&](const Assignment& configuration, const std::string& error) {
      failures.push_back({{"configuration", configuration}, {"detail", error}});
      text += formatted("  {}: {}\n", configuration_text(configuration), one_line(error));
    });
    text += formatted("  {} did not compile\n", counted(failures.size(), "configuration"));
  }
  return document;
}

Row device_row(std::string first, const Device& device, Origin origin) {
  constexpr double gibibyte = 1 << 30;
  return {std::move(first), device_text(device, origin), formatted("sm_{}", device.compute_capability),
          formatted("{} SMs", device.sm_count),
          formatted("{:.0f} GiB", static_cast<double>(device.memory_bytes) / gibibyte)};
}

}  // namespace

ExitCode space_command(const Arguments& arguments) {
  const TuneOptions& options = arguments.options;
  Catalog catalog(arguments.compile ? Catalog::Need::code : Catalog::Need::space_only);
  const std::vector<Selection> selections = select_all(catalog.load_all(options.kernels), options.problems);
  const Device device = stored_profile(options.store, arguments.stored_device).device;
  std::vector<Job> jobs;
  jobs.reserve(selections.size());
  for (const Selection& selection : selections) jobs.emplace_back(selection, device);
  if (const std::string& obstacle = jobs.front().spec().obstacle; !obstacle.empty()) {
    log_note("it can be counted, but not run: " + obstacle);
  }
  Compilers compilers(options.workers);
  if (arguments.compile) preflight(jobs, compilers);

  std::string text;
  Json problems;
  bool all_compiled = true;
  for (const Job& job : jobs) {
    const Json& described = problems[job.task().problem.name] = describe_space(job, arguments, compilers, text);
    all_compiled = all_compiled && described.value("failures", Json::array()).empty();
  }
  Json document = problems.at(jobs.front().task().problem.name);
  if (jobs.size() > 1) document["problems"] = std::move(problems);
  emit(arguments, arguments.json ? indented_json(document) : text);
  return all_compiled ? ExitCode::done : ExitCode::failed;
}

ExitCode list_command(const Arguments& arguments) {
  Catalog catalog;
  std::string text;
  Json kernels = Json::array();
  for (const LoadedSpec* loaded : catalog.load_all({})) {
    const Spec& spec = loaded->spec;
    kernels.push_back({{"name", spec.name},
                       {"description", spec.description},
                       {"spec", spec.path.string()},
                       {"knobs", names_in(spec.knobs)},
                       {"problems", names_in(spec.problems)}});
    text += formatted("{}: {}\n", spec.name, spec.description) +
            table_text({{"knobs", join(names_in(spec.knobs), " ")}, {"problems", join(names_in(spec.problems), " ")}},
                       "  ");
  }
  emit(arguments, arguments.json ? indented_json({{"kernels", kernels}}) : text);
  return ExitCode::done;
}

ExitCode devices_command(const Arguments& arguments) {
  Json document{{"present", Json::array()}, {"stored", Json::array()}};
  std::vector<Row> rows;
  std::string text;
  try {
    Worker worker(arguments.options.workers.program);
    for (const Card& card : find_devices(worker).cards) {
      rows.push_back(device_row(formatted("GPU {}", rows.size()), card.device, Origin::measured));
      rows.back().push_back(card.uuid + (card.is_under_mps ? " (under MPS)" : ""));
      Json& described = document["present"].emplace_back(card.device);
      described["uuid"] = card.uuid;
      described["is_under_mps"] = card.is_under_mps;
    }
  } catch (const EnvironmentError& error) {
    text = formatted("{}\n", error.what());
  }
  const Path& own = arguments.options.store;
  std::error_code missing;
  std::vector<Path> stores{own};
  if (!std::filesystem::equivalent(own, installed_store(), missing)) stores.push_back(installed_store());
  for (const Path& store : stores) {
    for (const Shelf& shelf : list_shelves(store)) {
      rows.push_back(device_row(store == own ? "stored" : "installed", shelf.profile.device, shelf.profile.origin));
      rows.back().push_back(counted(list_kernels(shelf).size(), "kernel"));
      document["stored"].push_back({{"device", shelf.profile.device},
                                    {"origin", shelf.profile.origin},
                                    {"installed", store != own},
                                    {"folder", shelf.folder.string()},
                                    {"kernels", list_kernels(shelf)}});
    }
  }
  emit(arguments, arguments.json ? indented_json(document) : text + table_text(rows));
  return ExitCode::done;
}

}  // namespace rooftune
