// The most that rooftune reads. The table in docs/limits.md states each.
#pragma once

#include <cstddef>

namespace rooftune::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::size_t spec_bytes = 4 * mebibyte;
constexpr std::size_t source_bytes = 64 * mebibyte;
constexpr std::size_t compile_commands_bytes = 256 * mebibyte;
constexpr std::size_t response_files_bytes = 4 * mebibyte;  ///< those of one command together
constexpr std::size_t recording_bytes = 512 * mebibyte;     ///< also once it is expanded
constexpr std::size_t file_bytes = 256 * mebibyte;          ///< of any other file that is read whole
constexpr std::size_t pipe_bytes = 128 * mebibyte;          ///< lower, since it must be held before it can be refused
constexpr std::size_t journal_line_bytes = 16 * mebibyte;   ///< a longer line is passed over

constexpr std::size_t response_files = 256;
constexpr std::size_t json_depth = 64;
constexpr std::size_t spec_members = 8192;  ///< keys or objects side by side
constexpr std::size_t list_items = 262'144;
constexpr std::size_t knobs = 256;
constexpr std::size_t knob_values = list_items;  ///< of all knobs together
constexpr std::size_t launches = 1024;
constexpr std::size_t argument_scalars = 65536;  ///< as many as there are bytes of constant memory

constexpr std::size_t expression_characters = 65536;
constexpr std::size_t expression_depth = 200;
constexpr std::size_t expression_terms = 20'000;
constexpr std::size_t expression_steps = 2'000'000;
constexpr std::size_t element_checks = 4096;  ///< runs of a buffer's elements in which an error is looked for

constexpr std::size_t recording_trials = 2'000'000;
constexpr std::size_t trial_values = 2'000'000;

}  // namespace rooftune::limits
