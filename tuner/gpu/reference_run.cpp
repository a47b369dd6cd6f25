#include "tuner/gpu/reference_run.h"

#include <ranges>

#include "tuner/gpu/unwritten.h"

namespace rooftune {
namespace {

void run_staged(const Pipeline& pipeline) {
  pipeline.queue_setup();
  pipeline.publish_setup();
  pipeline.queue_run();
  synchronize();
}

/// Whether the baseline gives the same results again after `disturb` has changed the staged memory.
bool repeats(const Baseline& baseline, const Exam& exam, const std::function<void()>& disturb) {
  baseline.pipeline->stage(exam.inputs, [&](const Buffer& buffer, const Stored& stored) {
    baseline.harness->poison(stored, baseline.results.at(buffer.name),
                             exam.answers.at(buffer.name).unwritten.address());
  });
  disturb();
  run_staged(*baseline.pipeline);
  return std::ranges::all_of(exam.answers | std::views::values, [&](const Answer& answer) {
    const std::string& name = answer.buffer.name;
    const harness::Comparison found =
        baseline.harness->compare(baseline.pipeline->result(name), baseline.results.at(name), answer.relative_tolerance,
                                  answer.absolute_tolerance);
    return found.mismatches == 0;
  });
}

}  // namespace

void run_once(Pipeline& pipeline, const Masters& inputs, unsigned char marker) {
  pipeline.stage(inputs, marking(marker));
  run_staged(pipeline);
  if (const auto trespass = pipeline.trespass()) throw GpuError("{}", *trespass);
}

std::vector<std::string> poison_unread_fills(const Baseline& baseline, Exam& exam) {
  std::vector<std::string> warnings;
  for (const Answer& answer : exam.answers | std::views::values) {
    const std::string& name = answer.buffer.name;
    if (answer.buffer.access != Access::write || !exam.inputs.contains(name)) continue;
    const auto poison = [&](const Stored& stored) { baseline.harness->poison(stored, answer.values.stored, 0); };
    if (repeats(baseline, exam, [&] { poison(baseline.pipeline->result(name)); })) {
      poison(exam.inputs.at(name).stored);
    } else {
      warnings.push_back(
          formatted("\"{}\" is marked WriteOnly, but the default configuration's result depends on its fill, so it is "
                    "treated as in-place: it is filled again before each launch.",
                    name));
    }
  }
  return warnings;
}

std::vector<std::string> find_overreads(const Baseline& baseline, const Exam& exam, Workspace& workspace) {
  const auto ignores_guards_of = [&](const std::vector<Buffer>& buffers) {
    return repeats(baseline, exam, [&] {
      for (const Buffer& buffer : buffers) set_bytes(workspace.region(buffer.name, stored_bytes(buffer)).after, 0);
    });
  };
  // A result that differs from run to run anyway shows nothing.
  if (ignores_guards_of(baseline.plan->buffers) || !ignores_guards_of({})) return {};
  std::vector<std::string> warnings;
  for (const Buffer& buffer : baseline.plan->buffers) {
    if (ignores_guards_of({buffer})) continue;
    warnings.push_back(
        formatted("The default configuration reads past the end of \"{}\", whose {} elements are too "
                  "few for the kernel: enlarge it.",
                  buffer.name, logical_elements(buffer)));
  }
  return warnings;
}

}  // namespace rooftune
