// What rooftune reads from a cubin, which is an ELF file.
#pragma once

#include <elf.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/counts.h"

namespace rooftune {

/// `bytes` must outlive it.
class Cubin {
 public:
  explicit Cubin(std::string_view bytes);

  /// Empty if there is none of that name.
  [[nodiscard]] std::string_view section(std::string_view name) const;

  /// The initial content of each `__device__` variable that has one, by its symbol.
  [[nodiscard]] std::map<std::string, std::string_view> variables() const;

  /// The symbols of the `__device__` variables that start as zeros, which `variables` lacks.
  [[nodiscard]] std::vector<std::string> zeroed_variables() const;

  /// A digest of a kernel's instructions, attributes and shared memory, and of the module's constants; not of its name.
  [[nodiscard]] std::string code_digest(const std::string& symbol) const;

  /// With the static shared memory only.
  [[nodiscard]] Resources resources(const std::string& symbol, int compute_capability) const;

  /// The most threads that the kernel's `__launch_bounds__` allow; 0 if it has none.
  [[nodiscard]] int bounded_threads(const std::string& symbol) const;

 private:
  [[nodiscard]] std::vector<std::pair<std::string_view, Elf64_Sym>> symbols() const;
  [[nodiscard]] std::vector<std::pair<std::string_view, Elf64_Sym>> symbols_in(std::string_view section) const;
  [[nodiscard]] std::string_view content(const Elf64_Shdr& section) const;

  std::string_view bytes_;
  std::vector<Elf64_Shdr> sections_;
  std::map<std::string, Elf64_Shdr, std::less<>> named_;
};

}  // namespace rooftune
