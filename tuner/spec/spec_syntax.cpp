// From a spec's text to JSON.
#include <algorithm>
#include <array>
#include <set>

#include "tuner/spec/spec_node.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune::reader {
namespace {

using Event = Document::parse_event_t;

/// Follows the parser to refuse repeated keys, of which it would keep the last, and nesting without end.
class StructureCheck {
 public:
  explicit StructureCheck(std::string file) : file_(std::move(file)) {}

  bool operator()(int /*depth*/, Event event, const Document& parsed) {
    if (event == Event::key) {
      add_key(parsed.get<std::string>());
    } else if (event == Event::object_start || event == Event::array_start) {
      if (open_.size() == limits::json_depth) {
        throw InputError("{}: is nested more than {} deep", file_, limits::json_depth);
      }
      if (!open_.empty()) check_room(++open_.back().containers);
      open_.emplace_back();
    } else {
      if (event != Event::value) open_.pop_back();
      if (!open_.empty() && ++open_.back().finished_items > limits::list_items) {
        throw InputError("{}: {}: has more than {} values", file_, current_field(), limits::list_items);
      }
    }
    return true;
  }

 private:
  struct Container {
    std::set<std::string> keys;  ///< empty for a list
    std::string last_key;
    std::size_t finished_items = 0;
    std::size_t containers = 0;  ///< among its items
  };

  /// The parser's time grows with the square of `members`.
  void check_room(std::size_t members) const {
    if (members <= limits::spec_members) return;
    throw InputError("{}: has more than {} keys or objects side by side", file_, limits::spec_members);
  }

  void add_key(const std::string& key) {
    open_.back().last_key = key;
    check_room(open_.back().keys.size() + 1);
    if (open_.back().keys.insert(key).second) return;
    throw InputError("{}: {}: the key is repeated (remove or rename one)", file_, current_field());
  }

  [[nodiscard]] std::string current_field() const {
    std::string field;
    for (const Container& container : open_) {
      if (!container.keys.empty() && !field.empty()) field += '.';
      field += container.keys.empty() ? formatted("[{}]", container.finished_items) : container.last_key;
    }
    return one_line(field);
  }

  std::string file_;
  std::vector<Container> open_;
};

struct Cause {
  std::string_view sign;
  std::string_view explanation;
};

constexpr std::string_view not_finite = "JSON has no NaN or Infinity (use a number)";
constexpr std::string_view from_python = "JSON has true and false, in lower case, and no None";
constexpr std::string_view trailing_comma = "JSON allows no trailing comma (remove the comma before this bracket)";

/// By the parser's message.
constexpr std::array message_causes{
    Cause{"unexpected '}'; expected string literal", trailing_comma},
    Cause{"unexpected ']'; expected '['", trailing_comma},
    Cause{"unexpected end of input", "the file ends too early (is it empty, or is a bracket missing?)"},
    Cause{"UTF-8", "the text is not UTF-8 (save the file as UTF-8)"},
    Cause{"control character", "a string has a line break or a tab (is its closing quote missing?)"},
};

/// By the text at which the parser stopped.
constexpr std::array text_causes{
    Cause{"'", R"(JSON has no single quotes (use "))"},
    Cause{"\u201c", R"(JSON has no curly quotes (use "))"},
    Cause{"\u00a0", "this is a no-break space (use a plain one)"},
    Cause{"#", "a comment starts with //"},
    Cause{"```", "this is a Markdown fence (remove the line)"},
    Cause{"NaN", not_finite},
    Cause{"Infinity", not_finite},
    Cause{"True", from_python},
    Cause{"False", from_python},
    Cause{"None", from_python},
};

/// The parser's message without its error number and position.
std::string_view plain_message(const Document::exception& error) {
  const std::string_view message = error.what();
  const std::size_t dash = message.find(" - ");
  return message.substr(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
}

std::string explain(std::string_view message, std::string_view rest) {
  const std::string_view complaint = message.substr(0, message.find("; last read"));
  for (const Cause& cause : message_causes) {
    if (complaint.find(cause.sign) != std::string_view::npos) return std::string(cause.explanation);
  }
  for (const Cause& cause : text_causes) {
    if (rest.starts_with(cause.sign)) return std::string(cause.explanation);
  }
  return formatted("not valid JSON: {} (check the commas, quotes and brackets here)", complaint);
}

Document parse(std::string_view text, const std::string& file, const Document::parser_callback_t& check) {
  try {
    return Document::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Document::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    const std::size_t line_start = before.rfind('\n') + 1;
    throw InputError("{}: line {}, column {}: {}", file, std::ranges::count(before, '\n') + 1,
                     before.size() - line_start + 1, explain(plain_message(error), text.substr(before.size())));
  } catch (const Document::exception& error) {
    throw InputError("{}: {}", file, plain_message(error));
  }
}

}  // namespace

Document parse_document(std::string_view text, const std::string& label) {
  return parse(text, label, StructureCheck(label));
}

Document parse_generated_document(std::string_view text, const std::string& label) {
  try {
    check_nesting(text);
  } catch (const InputError& error) {
    throw InputError("{}: {}", label, error.what());
  }
  return parse(text, label, nullptr);
}

}  // namespace rooftune::reader
