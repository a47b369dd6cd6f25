// What the files of the store share: a format's name and version, checks on their records, and movable paths.
#pragma once

#include <string>
#include <string_view>

#include "tuner/store/records.h"
#include "tuner/support/files.h"
#include "tuner/support/json.h"

namespace rooftune {

/// `{"format": format, "version": 1}`
Json format_stamp(std::string_view format);

/// Throws an InputError unless `node` has this format's stamp, at a version that this program reads.
void check_stamp(const Json& node, std::string_view format);

/// Throws an InputError if the file at `path`, which has this `text`, is of a later version. Damage is not its concern.
void refuse_newer(const Path& path, std::string_view text);

/// Throws an InputError, which names no file, for text that is not JSON or is nested too deep.
Json parse_json(std::string_view text);

/// Indented, or on one line, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string indented_json(const Json& node);
std::string json_line(const Json& node);

/// Whether the trial has a positive time if it is correct, and none if it is not.
bool is_consistent(const Trial& trial);

/// Throws an InputError if it is not consistent.
void check_trial(const Trial& trial);

/// Names become file names, so this throws an InputError unless a kernel's or problem's is an identifier.
void check_name(const std::string& name);

/// `Subject::spec` as `file` holds it, and back.
std::string spec_in_file(const std::string& spec, const Path& file);
std::string spec_in_memory(const std::string& spec, const Path& file);

}  // namespace rooftune
