// A spec's JSON, with errors that name the file and the field.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "models/enum_names.h"
#include "tuner/support/errors.h"
#include "tuner/support/files.h"
#include "tuner/support/scalar.h"

namespace rooftune::reader {

/// Keeps the order of keys, which matters for knobs, buffers and `let`.
using Document = nlohmann::ordered_json;

/// Allows comments. Throws an InputError for bad syntax, with its line and column, and for a repeated key.
Document parse_document(std::string_view text, const std::string& label);

/// The same for text that a tool wrote, which may be large and is checked only for its syntax and depth.
Document parse_generated_document(std::string_view text, const std::string& label);

/// A value in a document, which must outlive it. Each accessor throws an InputError if the value has another type.
class Node {
 public:
  Node(const Document& document, std::string file) : value_(&document), file_(std::move(file)) {}

  [[nodiscard]] const std::string& key() const { return key_; }      ///< `grid`
  [[nodiscard]] const std::string& field() const { return field_; }  ///< `launches[0].grid`
  [[nodiscard]] std::string origin() const;                          ///< `scale.json: launches[0].grid`

  template <class... Arguments>
  [[noreturn]] void fail(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) const {
    throw InputError("{}: {}", origin(), one_line(formatted(pattern, arguments...)));
  }
  [[noreturn]] void fail_expecting(std::string_view expected) const;

  [[nodiscard]] bool is_object() const { return value_->is_object(); }
  [[nodiscard]] bool is_list() const { return value_->is_array(); }
  [[nodiscard]] bool is_text() const { return value_->is_string(); }
  [[nodiscard]] bool is_boolean() const { return value_->is_boolean(); }
  [[nodiscard]] bool is_number() const { return value_->is_number(); }

  void allow_keys(const std::vector<std::string>& keys) const;
  [[nodiscard]] Node at(const std::string& key) const;
  [[nodiscard]] std::optional<Node> find(const std::string& key) const;
  [[nodiscard]] std::vector<Node> members() const;
  [[nodiscard]] std::vector<Node> items() const;

  /// The members or items under a key; none if it is absent.
  [[nodiscard]] std::vector<Node> members_of(const std::string& key) const;
  [[nodiscard]] std::vector<Node> items_of(const std::string& key) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool boolean() const;

  /// A whole number is an integer, however it is written.
  [[nodiscard]] Scalar scalar() const;
  [[nodiscard]] std::vector<Scalar> scalars() const;

  /// The text, which must be one of `choices`.
  [[nodiscard]] std::string one_of(const std::vector<std::string>& choices) const;

  template <NamedEnum Enum>
  [[nodiscard]] Enum named() const {
    const auto names = enum_names(Enum{});
    return enum_named<Enum>(one_of({names.begin(), names.end()})).value();
  }

 private:
  [[nodiscard]] Node child(const Document& value, std::string key, std::string field) const;
  [[nodiscard]] Node member(const Document& value, const std::string& key) const;

  const Document* value_;
  std::string file_;
  std::string field_;
  std::string key_;
};

/// An integer if `number` is whole and small enough to be exact.
Scalar simplest_number(double number);

}  // namespace rooftune::reader
