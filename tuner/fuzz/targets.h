// A way into each parser that rooftune has of its own, for libFuzzer and for the tests that replay what it found.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "tuner/support/files.h"

namespace rooftune::fuzz {

/// Reads any bytes and uses what it read. It may refuse them with an Error; anything else is a fault.
using Target = void (*)(std::string_view bytes);

const std::map<std::string, Target>& targets();

/// Writes a file in a folder that lasts as long as the process.
Path scratch_file(const Path& name, std::string_view bytes);

// What users write.
void expression(std::string_view bytes);
void quantity(std::string_view bytes);
void text_template(std::string_view bytes);
void spec_or_t1(std::string_view bytes);
void npy(std::string_view bytes);
void compile_commands(std::string_view bytes);

// Code.
void includes(std::string_view bytes);
void kernel_source(std::string_view bytes);
void cubin(std::string_view bytes);
void ptx_module(std::string_view bytes);

// Results.
void recording(std::string_view bytes);
void journal(std::string_view bytes);
void winners(std::string_view bytes);
void profile(std::string_view bytes);

}  // namespace rooftune::fuzz
