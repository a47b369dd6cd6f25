// Finding a source's command in a compile_commands.json: https://clang.llvm.org/docs/JSONCompilationDatabase.html
#include <algorithm>
#include <sstream>
#include <tuple>

#include "tuner/spec/compiler_options.h"
#include "tuner/spec/spec_node.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

namespace fs = std::filesystem;
using reader::Node;

struct Command {
  Node entry;
  Path folder;  ///< in which it runs
  Path file;
  bool compiles_source = false;  ///< its file is the source, or a CUDA file that includes it
};

bool includes(const Path& file, const Path& header) {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing)) return false;
  std::istringstream lines(read_input(file, limits::source_bytes));
  const std::string name = header.filename();
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find(name);
    if (start == std::string::npos || line.find("include") >= start) continue;
    if (std::string_view("\"</").find(line[start - 1]) != std::string_view::npos) return true;
  }
  return false;
}

/// Higher is better. The path settles a tie, so that the choice does not depend on the database's order.
auto fitness(const Command& command, const Path& source) {
  const auto [shared_end, own_part] = std::ranges::mismatch(source, command.file);
  const bool is_test = std::any_of(own_part, command.file.end(), [](const Path& name) {
    return lower_case(name.string()).starts_with("test") || name.stem().string().ends_with("_test");
  });
  return std::tuple(command.file == source, command.file.extension() == ".cu", command.compiles_source, !is_test,
                    command.file.stem() == source.stem(), std::distance(source.begin(), shared_end), command.file);
}

/// Replaces `@file` and nvcc's `--options-file file`, which CMake uses for include paths, by the words in the file.
struct ResponseFiles {
  Path folder;
  std::vector<std::string> all_words;
  std::size_t files_read = 0;
  std::size_t bytes_read = 0;

  void add_words(const std::vector<std::string>& words) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (word->starts_with('@')) {
        add_file(folder / word->substr(1));
      } else if (word->starts_with("--options-file=") || word->starts_with("-optf=")) {
        add_file(folder / word->substr(word->find('=') + 1));
      } else if ((*word == "--options-file" || *word == "-optf") && word + 1 != words.end()) {
        add_file(folder / *++word);
      } else {
        all_words.push_back(*word);
      }
    }
  }

  void add_file(const Path& file) {
    const std::string text = read_text(file, limits::response_files_bytes);
    bytes_read += text.size();
    if (++files_read > limits::response_files || bytes_read > limits::response_files_bytes) {
      throw InputError("{}: the command has more than {} response files, or {} in them (do they name each other?)",
                       one_line(file.string()), limits::response_files, limit_text(limits::response_files_bytes));
    }
    add_words(split_command(text));
  }
};

std::vector<std::string> words_of(const Command& command) {
  std::vector<std::string> words;
  for (const Node& argument : command.entry.items_of("arguments")) words.push_back(argument.text());
  if (words.empty()) words = split_command(command.entry.at("command").text());
  ResponseFiles expansion{.folder = command.folder};
  expansion.add_words(words);
  return std::move(expansion.all_words);
}

/// Says so if the build also compiles the source with flags other than those chosen.
std::string doubt_about(const CompilerOptions& chosen, const std::vector<Command>& commands, CompilerKind compiler) {
  const auto has_other_flags = [&](const Command& command) {
    try {
      return command.compiles_source &&
             device_options(words_of(command), command.folder, compiler).flags != chosen.flags;
    } catch (const InputError&) {
      return false;  // A command that is not used need not be readable.
    }
  };
  const auto rival = std::ranges::find_if(commands, has_other_flags);
  if (rival == commands.end()) return "";
  return one_line(
      formatted(R"(the flags are those of {}, but {} compiles the source with others (set "flags" to choose))",
                chosen.compiled_file.filename().string(), rival->file.filename().string()));
}

}  // namespace

Path database_file(const Path& database) {
  std::error_code missing;
  const Path file = database.extension() == ".json" ? database : database / "compile_commands.json";
  if (fs::is_regular_file(file, missing)) return file;
  throw InputError("{}: there is no such {} (configure the build first, with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)",
                   one_line(file.lexically_normal().string()),
                   fs::is_directory(file.parent_path(), missing) ? "file" : "build folder");
}

CompilerOptions options_from_build(const Path& database, const Path& source, CompilerKind compiler) {
  const Path file = fs::absolute(database_file(database));
  const std::string label = one_line(file.lexically_normal().string());
  const reader::Document document =
      reader::parse_generated_document(read_text(file, limits::compile_commands_bytes), label);
  std::error_code missing;
  const Path wanted = fs::weakly_canonical(fs::absolute(source), missing);
  std::vector<Command> commands;
  for (const Node& entry : Node(document, label).items()) {
    const Path folder = file.parent_path() / entry.at("directory").text();
    const Path compiled = fs::weakly_canonical(folder / entry.at("file").text(), missing);
    commands.push_back(
        {entry, folder, compiled, compiled == wanted || (compiled.extension() == ".cu" && includes(compiled, wanted))});
  }
  if (commands.empty()) throw InputError("{}: has no commands (add the kernel's source to a target)", label);
  const Command& best =
      *std::ranges::max_element(commands, {}, [&](const Command& one) { return fitness(one, wanted); });
  if (!fs::is_directory(best.folder, missing)) {
    best.entry.at("directory").fail("there is no folder {} (configure the build again)", best.folder.string());
  }
  CompilerOptions options = device_options(words_of(best), best.folder, compiler);
  options.compiled_file = best.file;
  options.doubt = doubt_about(options, commands, compiler);
  for (const Path& header : options.forced_includes) {
    if (header.stem() == "cmake_pch" || includes(wanted, header)) continue;
    throw InputError("{}: the build includes {} before the kernel, which could change its code (#include it in {} too)",
                     label, one_line(header.string()), one_line(source.filename().string()));
  }
  return options;
}

}  // namespace rooftune
