// Reading a T1 file, the tuning problem that Kernel Tuner, KTT and BAT share, as a Spec. See docs/kernel-tuner.md.
#pragma once

#include "tuner/spec/spec_reader.h"

namespace rooftune::reader {

inline bool is_t1(const Document& document) {
  return document.contains("ConfigurationSpace") || document.contains("KernelSpecification");
}

/// Throws an InputError if the space cannot be read. Whatever is wrong with the kernel becomes `spec.obstacle`.
void read_t1(Document document, Spec& spec);

/// Throws an InputError for a key that is misspelt, at any level.
void check_t1_keys(const Node& root);

/// What a T1 file's expressions see: the knobs, `max(knob)`, `ProblemSize` and the numbers of `BenchmarkConfig`.
class T1Names {
 public:
  /// `knobs` must outlive it.
  T1Names(const Node& root, const std::vector<Knob>& knobs);

  [[nodiscard]] Expression expression(const Node& node) const;

  /// One that is the same for every configuration. It may read `local` too.
  [[nodiscard]] Expression without_knobs(const Node& node, const std::string& local = "") const;

  /// The axes of `ProblemSize`; none if the file lacks it.
  [[nodiscard]] std::vector<Expression> problem_size() const;

 private:
  [[nodiscard]] Expression resolve(const Node& node, const std::string& local, bool sees_problem_size) const;
  [[nodiscard]] std::optional<Expression> replacement(const language::Node& term, bool sees_problem_size) const;

  const std::vector<Knob>* knobs_;
  Assignment constants_;
  std::vector<Node> problem_size_;
};

/// Adds the source, the flags and the launch of `kernel`, which is the file's "KernelSpecification".
void read_t1_kernel(const Node& kernel, const T1Names& names, Spec& spec);

/// Adds the buffers, constants and expected values, and gives the spec's launch its arguments.
void read_t1_arguments(const Node& kernel, const T1Names& names, Spec& spec);

/// The items of a list, or else the value alone; none if the key is absent.
std::vector<Node> one_or_more(const Node& parent, const std::string& key);

/// The text under a key, or "" if it is absent.
std::string text_of(const Node& parent, const std::string& key);

}  // namespace rooftune::reader
