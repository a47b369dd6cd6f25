#include "tuner/compile/cubin.h"
#include "tuner/compile/leading_includes.h"
#include "tuner/counting/line_table.h"
#include "tuner/counting/ptx.h"
#include "tuner/draft/pass.h"
#include "tuner/fuzz/targets.h"

namespace rooftune::fuzz {
namespace {

/// In place of the compiler's: a pointer for each parameter that has a star, and an integer for each other.
drafting::Signature guessed_signature(const drafting::Function& kernel) {
  drafting::Signature signature;
  for (const drafting::Parameter& parameter : kernel.parameters) {
    const bool is_pointer = drafting::contains(parameter.type, "*");
    signature.leaves.push_back({.pointer = formatted("/{}", signature.parameter_count++),
                                .spelling = parameter.name,
                                .kind = is_pointer ? drafting::Kind::pointer : drafting::Kind::integer,
                                .is_read_only = drafting::contains(parameter.type, "const")});
  }
  return signature;
}

}  // namespace

void includes(std::string_view bytes) {
  static const Path header = scratch_file("code/header.cuh", "#pragma once\n#include \"source.cu\"\n");
  leading_includes(load_sources(scratch_file("code/source.cu", bytes), {header.parent_path()}), {"BLOCK"});
}

void kernel_source(std::string_view bytes) {
  const drafting::Outline outline = drafting::outline_of({.entry = "k.cu", .files = {{"k.cu", std::string(bytes)}}});
  drafting::Draft draft;
  draft.source = "/k.cu";
  add_macro_knobs(outline, /*is_square=*/false, draft);
  for (const drafting::Function& kernel : outline.kernels) {
    const drafting::Instance instance = choose_arguments(kernel, outline, draft);
    default_code(instance, draft, "float");
    add_pass({.kernel = &kernel, .instance = instance, .signature = guessed_signature(kernel)}, outline,
             outline.kernels.size() > 1, draft);
  }
  pin_knobs_that_size_outputs(draft);
  spec_text(draft, "/");
}

void cubin(std::string_view bytes) {
  const Cubin file(bytes);
  std::ignore = file.variables();
  std::ignore = file.resources("kernel", 90);
  std::ignore = file.bounded_threads("kernel");
  std::ignore = file.code_digest("kernel");
  counting::machine_lines(file.section(".debug_line"));
}

void ptx_module(std::string_view bytes) {
  const ptx::Module module = ptx::parse(bytes, {"kernel.cu"});
  std::vector<ptx::Additions> nothing;
  nothing.reserve(module.functions.size());
  for (const ptx::Function& function : module.functions) {
    nothing.push_back({.in_front = std::vector<std::string>(function.instructions.size())});
  }
  ptx::print(module, "", nothing);
}

}  // namespace rooftune::fuzz
