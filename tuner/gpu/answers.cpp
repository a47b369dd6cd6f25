#include "tuner/gpu/answers.h"

#include <cmath>

#include "tuner/gpu/reference_run.h"
#include "tuner/gpu/unwritten.h"
#include "tuner/protocol/generated.h"
#include "tuner/spec/data_file.h"

namespace rooftune {
namespace {

double default_tolerance(ScalarType type) {
  static const std::map<ScalarType, double> tolerances{{ScalarType::float64, 1e-10},
                                                       {ScalarType::float32, 1e-4},
                                                       {ScalarType::float16, 4e-3},
                                                       {ScalarType::bfloat16, 3e-2}};
  return is_floating(type) ? tolerances.at(type) : 0;
}

/// Fails before any file is read or kernel run. Scratch and padding come on top, and depend on the configuration.
void check_room(const Workload& workload) {
  double needed_bytes = 0;
  for (const Buffer& buffer : workload.buffers) {
    const std::size_t masters = workload.data.size() * (buffer.access == Access::read_write ? 2 : 1);
    needed_bytes += static_cast<double>(1 + masters) * static_cast<double>(logical_bytes(buffer));
  }
  if (needed_bytes > static_cast<double>(free_bytes())) {
    throw_out_of_memory("the buffers and a copy of each input and right answer", needed_bytes);
  }
}

class Preparer {
 public:
  Preparer(const Prepare& request, const Harness& harness, Workspace& workspace)
      : request_(&request), harness_(&harness), workspace_(&workspace) {}

  Exam prepare(std::size_t index, std::vector<std::string>& warnings) {
    const DataSet& data = request_->workload.data[index];
    Exam exam{.name = data.name};
    for (const Fill& fill : data.inputs) exam.inputs[fill.buffer] = produce(fill, fill.buffer, index, exam.inputs);
    for (const Fill& fill : data.expected) {
      exam.answers[fill.buffer] = {.buffer = buffer_named(fill.buffer),
                                   .values = produce(fill, expected_key(fill.buffer), index, {})};
    }
    for (auto& [name, answer] : exam.answers) judge(answer, exam, warnings);
    if (request_->reference) run_reference(*request_->reference, exam, warnings);
    return exam;
  }

 private:
  [[nodiscard]] const Buffer& buffer_named(const std::string& name) const {
    return *find_named(request_->workload.buffers, name);
  }

  [[nodiscard]] Master produce(const Fill& fill, const std::string& key, std::size_t set,
                               const Masters& earlier) const {
    const Buffer& buffer = buffer_named(fill.buffer);
    Master master = allocate_master(buffer);
    if (fill.kind == FillKind::file) {
      upload(master.memory.span(), read_data_file(fill.file, buffer).data());
    } else if (fill.kind == FillKind::launch || fill.kind == FillKind::expression) {
      try {
        Pipeline pipeline(request_->fills.at(set).at(key), *harness_, *workspace_);
        run_once(pipeline, earlier, 0);
        harness_->copy(master.stored, pipeline.result(fill.buffer));
        synchronize();
      } catch (const GpuError& error) {
        throw InputError("buffers.{}.fill: failed: {}", fill.buffer, error.what());
      }
    } else {
      // The first three kinds of fill are the distributions.
      harness_->fill(master.stored, static_cast<harness::Distribution>(fill.kind), fill.parameters,
                     input_seed(request_->workload.seed, fill.buffer));
    }
    return master;
  }

  void run_reference(const Executable& reference, Exam& exam, std::vector<std::string>& warnings) const {
    try {
      Pipeline pipeline(reference, *harness_, *workspace_);
      run_once(pipeline, exam.inputs, first_marker);
      Baseline baseline{.plan = &reference.plan, .pipeline = &pipeline, .harness = harness_};
      Masters results;
      for (const Buffer& buffer : request_->workload.buffers) {
        if (buffer.access == Access::read) continue;
        const Stored stored = baseline.results[buffer.name] = (results[buffer.name] = allocate_master(buffer)).stored;
        harness_->copy(stored, pipeline.result(buffer.name));
      }
      for (auto& [name, values] : results) {
        if (exam.answers.contains(name)) continue;
        Answer& answer = exam.answers[name] = {.buffer = buffer_named(name), .values = std::move(values)};
        if (!exam.inputs.contains(name)) note_unwritten(answer, pipeline, exam, warnings);
        judge(answer, exam, warnings);
      }
      if (!reference.plan.knobs.empty()) {
        std::ranges::copy(find_overreads(baseline, exam, *workspace_), std::back_inserter(warnings));
      }
      std::ranges::copy(poison_unread_fills(baseline, exam), std::back_inserter(warnings));
      synchronize();
    } catch (const GpuError& error) {
      throw InputError("reference: failed: {}", error.what());
    }
  }

  void note_unwritten(Answer& answer, Pipeline& pipeline, const Exam& exam, std::vector<std::string>& warnings) const {
    const std::string& name = answer.buffer.name;
    const auto scalars = static_cast<std::uint64_t>(answer.values.stored.scalars);
    auto [marks, unwritten] = find_unwritten(*harness_, answer.values.stored, [&](unsigned char marker) {
      run_once(pipeline, exam.inputs, marker);
      return pipeline.result(name);
    });
    if (unwritten == scalars) {
      throw InputError(
          "reference: leaves \"{}\" still poisoned (does it write it? a buffer that is added to needs "
          "\"clear\" or the access \"read_write\")",
          name);
    }
    if (unwritten == 0) return;
    warnings.push_back(
        formatted("The reference leaves {} of the {} values of \"{}\" still poisoned{}; a configuration "
                  "must leave them too.",
                  unwritten, scalars, name, on_data(exam)));
    answer.unwritten = std::move(marks);
  }

  /// Sets the tolerances, and calls out an answer that proves little.
  void judge(Answer& answer, const Exam& exam, std::vector<std::string>& warnings) const {
    const Buffer& buffer = answer.buffer;
    const auto scalars = static_cast<std::uint64_t>(answer.values.stored.scalars);
    const harness::Summary summary = harness_->summarize(answer.values.stored);
    if (summary.non_finite == scalars) {
      throw InputError(
          "reference: no value of \"{}\" is finite{} (a buffer that is added to needs \"clear\" or the "
          "access \"read_write\")",
          buffer.name, on_data(exam));
    }
    if (summary.non_finite > 0 && answer.unwritten.address() == 0) {
      warnings.push_back(formatted("The reference has {} non-finite values in \"{}\"{}.", summary.non_finite,
                                   buffer.name, on_data(exam)));
    }
    if (summary.unlike_first == 0 && scalars > 1) {
      warnings.push_back(
          formatted("The reference is constant in \"{}\"{}, so it cannot show values in the wrong place.", buffer.name,
                    on_data(exam)));
    }
    // The geometric mean is a typical magnitude that a few huge values do not inflate.
    const double scale =
        summary.non_zero == 0 ? 0 : std::exp2(summary.log2_sum / static_cast<double>(summary.non_zero));
    answer.relative_tolerance = buffer.tolerance.relative.value_or(default_tolerance(buffer.type.scalar));
    answer.absolute_tolerance = buffer.tolerance.absolute.value_or(answer.relative_tolerance * scale);
  }

  const Prepare* request_;
  const Harness* harness_;
  Workspace* workspace_;
};

}  // namespace

std::string on_data(const Exam& exam) {
  return exam.name.empty() ? "" : formatted(" on the data set \"{}\"", exam.name);
}

Exams prepare_exams(const Prepare& request, const Harness& harness, Workspace& workspace) {
  check_room(request.workload);
  Exams exams;
  Preparer preparer(request, harness, workspace);
  const std::string offence = "far outside its buffers";
  for (std::size_t index = 0; index < request.workload.data.size(); ++index) {
    const Exam& exam = exams.sets.emplace_back(preparer.prepare(index, exams.warnings));
    for (const auto& [name, input] : exam.inputs) exams.seals.add(input.memory.span(), offence);
    for (const auto& [name, answer] : exam.answers) exams.seals.add(answer.values.memory.span(), offence);
  }
  exams.seals.close(harness);
  return exams;
}

}  // namespace rooftune
