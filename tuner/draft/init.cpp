#include "tuner/draft/init.h"

#include <algorithm>

#include "tuner/draft/pass.h"
#include "tuner/store/store.h"
#include "tuner/tuning/job.h"

namespace rooftune::drafting {
namespace {

/// The newest shipped device that every supported toolkit knows, so that few kernels lack an instruction.
Device device_to_compile_for() {
  constexpr int newest_in_cuda_12_0 = 90;
  Device newest;
  for (const Shelf& shelf : list_shelves(installed_store())) {
    const int capability = shelf.profile.device.compute_capability;
    if (capability > newest.compute_capability && capability <= newest_in_cuda_12_0) newest = shelf.profile.device;
  }
  return newest;
}

std::vector<const Function*> kernels_for(const DraftRequest& request, const Outline& outline) {
  const bool entry_has_some = std::ranges::any_of(outline.kernels, &Function::is_in_entry);
  std::vector<const Function*> kernels;
  for (const Function& kernel : outline.kernels) {
    const bool is_named = request.function == kernel.name || request.function == kernel.qualified_name;
    if (request.function.empty() ? kernel.is_in_entry || !entry_has_some : is_named) kernels.push_back(&kernel);
  }
  if (!kernels.empty()) return kernels;
  if (outline.kernels.empty())
    throw InputError("{}: defines no __global__ function (name the file that does)", request.source.string());
  throw InputError("--kernel: {} has no kernel \"{}\"{}", request.source.string(), request.function,
                   suggestion(request.function, names_in(outline.kernels)));
}

/// The build's options. They are copied into the spec, which then works before any build is configured, so only the
/// include folders that the source needs are kept.
CompilerOptions options_for(const DraftRequest& request, CompilerKind compiler) {
  if (request.compile_commands.empty()) return {};
  CompilerOptions options = options_from_build(request.compile_commands, request.source, compiler);
  const std::string whole = load_sources(request.source, options.include_dirs).digest;
  for (const Path& folder : std::vector(options.include_dirs)) {
    std::vector<Path> others = options.include_dirs;
    std::erase(others, folder);
    if (load_sources(request.source, others).digest == whole) options.include_dirs = others;
  }
  return options;
}

/// The name in a compiler's complaint about one, if it sounds like a knob: older tuners' kernels leave those undefined.
std::string undefined_knob(const std::string& error) {
  constexpr std::string_view before = "identifier \"";
  const std::size_t start = error.find(before);
  const std::size_t end = error.find("\" is undefined");
  if (start == std::string::npos || end == std::string::npos || end < start) return "";
  const std::string name = error.substr(start + before.size(), end - start - before.size());
  return values_for(name, false).values.empty() ? "" : name;
}

class Drafter {
 public:
  Drafter(const DraftRequest& request, Compilers& compilers) : request_(&request), compilers_(&compilers) {
    draft_.source = request.source;
  }

  DraftedSpec run() {
    use_compiler(CompilerKind::nvrtc);
    outline_ = outline_of(build_.sources);
    const std::vector<const Function*> kernels = kernels_for(*request_, outline_);
    const bool is_square =
        std::ranges::any_of(kernels, [](const Function* kernel) { return has_square_blocks(*kernel); });
    add_macro_knobs(outline_, is_square, draft_);
    if (!source_error(is_square).empty()) {
      use_compiler(CompilerKind::nvcc);
      if (const std::string error = source_error(is_square); !error.empty()) fail_to_compile(error);
    }

    DraftedSpec drafted{.compiler = draft_.compiler};
    for (const Function* kernel : kernels) {
      if (add_kernel(*kernel, kernels.size() > 1)) drafted.kernels.push_back(kernel->qualified_name);
    }
    if (drafted.kernels.empty()) throw InputError("{}: {}", request_->source.string(), join(draft_.notes, "\n"));
    if (!draft_.options.doubt.empty()) draft_.notes.push_back(draft_.options.doubt);
    const std::string stem = request_->source.stem();
    draft_.name =
        drafted.kernels.size() > 1 && reader::is_usable_name(stem) ? stem : last_name(drafted.kernels.front());
    drop_flags_that_set_knobs(draft_);
    add_constant_memory();
    pin_knobs_that_size_outputs(draft_);
    keep_types_that_compile();
    drafted.text = spec_text(draft_, request_->folder);
    drafted.notes = draft_.notes;
    return drafted;
  }

 private:
  void use_compiler(CompilerKind compiler) {
    const CompilerOptions& options = draft_.options = options_for(*request_, compiler);
    build_ = {.sources = load_sources(request_->source, options.include_dirs),
              .flags = options.flags,
              .compute_capability = device_.compute_capability,
              .compiler = compiler};
    draft_.compiler = compiler;
  }

  Signature signature_of(const std::string& type, const std::vector<Parameter>& parameters = {}) {
    Build build = build_;
    for (const auto& [name, value] : defaults_of(draft_)) {
      const std::string& macro = find_named(draft_.knobs, name)->macro;
      if (macro.empty()) {
        build.plan.knobs[name] = value;
      } else {
        build.plan.macros[macro] = to_text(value);
      }
    }
    return describe(type, parameters, outline_, std::move(build), *compilers_);
  }

  std::string source_error(bool is_square) {
    while (true) {
      std::string error = signature_of("void (*)()").error;
      const std::string name = undefined_knob(error);
      if (name.empty() || find_named(draft_.knobs, name) != nullptr) return error;
      // In those kernels `tile_size_x` counts the elements of one thread.
      const KnobValues choice = values_for(name.starts_with("tile_size") ? "items" : name, is_square);
      const DraftKnob knob{.name = name, .choice = choice, .macro = name, .guess = "the source leaves it undefined"};
      if (draft_.add_knob(knob) != name) return error;
    }
  }

  [[noreturn]] void fail_to_compile(const std::string& error) const {
    throw InputError(
        "{}: neither NVRTC nor nvcc compiles it{}\n{}", request_->source.string(),
        request_->compile_commands.empty() ? " (if it needs include paths or flags, give --compile-commands)" : "",
        error);
  }

  /// Leaves only a note if the compiler cannot describe the kernel.
  bool add_kernel(const Function& kernel, bool has_siblings) {
    const Draft before = draft_;
    Pass pass{.kernel = &kernel, .instance = choose_arguments(kernel, outline_, draft_)};
    const auto with_type = [&](const std::string& type) {
      return signature_of(formatted("decltype(&{})", default_code(pass.instance, draft_, type)), kernel.parameters);
    };
    pass.signature = with_type("float");
    if (!pass.signature.error.empty()) {
      draft_ = before;
      draft_.notes.push_back(
          formatted("{} is left out, since it is overloaded, is not compiled, or takes other template arguments: {}",
                    pass.instance.text, pass.signature.error));
      return false;
    }
    if (pass.instance.text.find("{type}") != std::string::npos) {
      for (const Leaf& other : with_type("double").leaves) {
        const auto same = std::ranges::find(pass.signature.leaves, other.pointer, &Leaf::pointer);
        if (same != pass.signature.leaves.end() && same->element != other.element)
          pass.typed_leaves.insert(other.spelling);
      }
    }
    add_pass(std::move(pass), outline_, has_siblings, draft_);
    return true;
  }

  void add_constant_memory() {
    std::vector<std::string> pointers;
    pointers.reserve(outline_.constant_memory.size());
    for (const std::string& symbol : outline_.constant_memory) pointers.push_back(formatted("decltype({})*", symbol));
    if (pointers.empty()) return;
    add_constants(outline_.constant_memory, signature_of(formatted("void (*)({})", join(pointers, ", "))), draft_);
  }

  /// Why the draft's default, with these element types, cannot be tuned; empty if it compiles and its arguments fit.
  std::string fault_with(const std::vector<std::string>& types) {
    Draft trial = draft_;
    trial.types = types;
    const TemporaryFolder folder;
    const Path path = folder.path() / "draft.json";
    write_file(path, spec_text(trial, folder.path()));
    try {
      Catalog catalog;
      const Job job(select_all({&catalog.load(path)}, {}).front(), device_);
      return compilers_->take(compilers_->submit(job.build_for(job.baseline()))).error;
    } catch (const InputError& error) {
      const std::string message = error.what();
      return message.starts_with(path.string()) ? message.substr(path.string().size() + 2) : message;
    }
  }

  void keep_types_that_compile() {
    std::vector<std::string> types = draft_.types;
    std::erase_if(types, [&](const std::string& type) { return !fault_with({type}).empty(); });
    if (!draft_.types.empty() && types.empty()) types = {fault_with({"int"}).empty() ? "int" : "float"};
    draft_.types = types;
    if (const std::string fault = fault_with(types); !fault.empty())
      draft_.notes.push_back("it needs an edit before it can be tuned: " + fault);
  }

  const DraftRequest* request_;
  Compilers* compilers_;
  Device device_ = device_to_compile_for();
  Build build_;
  Outline outline_;
  Draft draft_;
};

}  // namespace

DraftedSpec draft_spec(const DraftRequest& request, Compilers& compilers) { return Drafter(request, compilers).run(); }

}  // namespace rooftune::drafting
