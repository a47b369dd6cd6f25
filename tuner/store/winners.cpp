#include "tuner/store/winners.h"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <tuple>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/locks.h"
#include "tuner/store/records_json.h"

namespace rooftune {
namespace {

constexpr std::string_view winners_format = "rooftune-winners";

auto sort_key(const Result& result) { return std::tie(result.subject.problem, result.subject.cache); }

std::vector<Trial*> trials_of(Result& result) {
  std::vector<Trial*> trials;
  for (std::optional<Trial>* trial : {&result.winner, &result.default_layout_winner, &result.baseline}) {
    if (*trial) trials.push_back(&**trial);
  }
  for (std::vector<Trial>* list : {&result.ties, &result.failures, &result.samples}) {
    for (Trial& trial : *list) trials.push_back(&trial);
  }
  return trials;
}

void round_to_six_figures(double& seconds) {
  const std::string text = formatted("{:.6g}", seconds);
  std::from_chars(text.data(), text.data() + text.size(), seconds);
}

void round_times(Result& result) {
  std::vector<double*> times{&result.bound.floor_seconds, &result.bound.attainable_seconds};
  for (Trial* trial : trials_of(result)) {
    times.push_back(&trial->compile_seconds);
    if (auto& timing = trial->timing) {
      times.insert(times.end(), {&timing->seconds, &timing->low_seconds, &timing->high_seconds});
    }
    for (auto& [data, seconds] : trial->data_seconds) times.push_back(&seconds);
  }
  for (auto& [knob, values] : result.knob_times) {
    for (ValueTime& value : values) times.push_back(&value.seconds);
  }
  for (auto& [role, seconds] : result.role_seconds) times.push_back(&seconds);
  for (KnobPair& pair : result.knob_pairs) {
    for (PairTime& time : pair.times) times.push_back(&time.seconds);
  }
  for (double* seconds : times) round_to_six_figures(*seconds);
}

/// Indented JSON with each item of the long lists on one line.
std::string with_tables(const std::string& text) {
  std::string folded;
  std::istringstream lines(text);
  constexpr std::size_t outside = std::string::npos;
  std::size_t table_indent = outside;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == table_indent) table_indent = outside;
    if (table_indent != outside && (indent > table_indent + 2 || line[indent] == '}')) {
      folded.back() = ' ';
      line.erase(0, indent);
    }
    if (line.ends_with(R"("tallies": [)") || line.ends_with(R"("times": [)")) table_indent = indent;
    folded += line + '\n';
  }
  return folded;
}

std::vector<Result> parse_results(const std::string& text, const Path& path) {
  const Json document = parse_json(text);
  check_stamp(document, winners_format);
  auto results = value_at<std::vector<Result>>(document, "results");
  for (Result& result : results) {
    Subject& subject = result.subject;
    if (subject.kernel != path.stem()) throw InputError("it has results of \"{}\"", one_line(subject.kernel));
    check_name(subject.problem);
    for (const Trial* trial : trials_of(result)) check_trial(*trial);
    for (const std::optional<Trial>* winner : {&result.winner, &result.default_layout_winner}) {
      if (*winner && !(*winner)->timing) throw InputError("the winner of {} is not correct", subject.problem);
    }
    subject.spec = spec_in_memory(subject.spec, path);
  }
  std::ranges::stable_sort(results, {}, sort_key);
  return results;
}

}  // namespace

std::string winners_text(std::vector<Result> results, const Path& path) {
  std::ranges::stable_sort(results, {}, sort_key);
  for (Result& result : results) {
    round_times(result);
    result.subject.spec = spec_in_file(result.subject.spec, path);
  }
  Json document = format_stamp(winners_format);
  document["results"] = results;
  return with_tables(indented_json(document));
}

std::vector<std::string> list_kernels(const Shelf& shelf) {
  std::vector<std::string> kernels;
  for (const Path& path : folder_entries(winners_folder(shelf))) {
    if (path.extension() == ".json" && is_identifier(path.stem().string())) kernels.push_back(path.stem());
  }
  return kernels;
}

Winners::Winners(const Shelf& shelf, const std::string& kernel) : path_(winners_folder(shelf) / (kernel + ".json")) {
  check_name(kernel);
}

const std::vector<Result>& Winners::load() {
  std::optional<std::string> text = is_present(path_) ? std::optional(stored_text(path_)) : std::nullopt;
  if (text == text_) return results_;
  results_ = text ? reading_stored(path_, [&] { return parse_results(*text, path_); }) : std::vector<Result>();
  text_ = std::move(text);
  return results_;
}

void Winners::update(const std::function<std::optional<Result>(const std::vector<Result>&)>& choose) {
  const FolderLock lock(path_.parent_path());
  const std::optional<Result> chosen = choose(load());
  if (!chosen) return;
  const Result& result = *chosen;
  Result rounded = result;
  round_times(rounded);
  const auto is_its_place = [&](const Result& stored) { return sort_key(stored) == sort_key(result); };
  const auto is_same = [&](const Result& stored) { return is_its_place(stored) && Json(stored) == Json(rounded); };
  if (std::ranges::any_of(results_, is_same)) return;
  std::vector<Result> results = results_;
  std::erase_if(results, is_its_place);
  results.push_back(result);
  std::string text = winners_text(std::move(results), path_);
  // What could not be read back, such as an infinite time, would lock away the other results.
  results_ = within(path_.string() + ": not written", [&] { return parse_results(text, path_); });
  text_ = std::move(text);
  update_file(path_, *text_);
}

std::vector<Result> load_results(const Shelf& shelf, const std::string& kernel) {
  return Winners(shelf, kernel).load();
}

void save_result(const Shelf& shelf, const Result& result) {
  Winners(shelf, result.subject.kernel).update([&](const std::vector<Result>& /*stored*/) { return result; });
}

}  // namespace rooftune
