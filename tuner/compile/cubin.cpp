#include "tuner/compile/cubin.h"

#include <cstring>

#include "tuner/support/errors.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

template <class Record>
Record record_at(std::string_view bytes, std::size_t offset) {
  if (offset + sizeof(Record) > bytes.size()) throw EnvironmentError("the compiler gave a cut-off cubin");
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

std::string_view name_at(std::string_view table, std::size_t offset) {
  return table.substr(offset, table.find('\0', offset) - offset);
}

/// A kernel's attributes name its parameter bank by a symbol's index, which unrelated code shifts.
std::string without_symbol_index(std::string_view attributes) {
  constexpr std::string_view parameter_bank{"\x04\x0A\x08\x00", 4};
  std::string bytes(attributes);
  const std::size_t record = bytes.find(parameter_bank);
  if (record != std::string::npos) bytes.erase(record + parameter_bank.size(), sizeof(std::uint32_t));
  return bytes;
}

}  // namespace

Cubin::Cubin(std::string_view bytes) : bytes_(bytes) {
  const auto header = record_at<Elf64_Ehdr>(bytes, 0);
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    sections_.push_back(record_at<Elf64_Shdr>(bytes, header.e_shoff + (index * header.e_shentsize)));
  }
  const std::string_view names = content(sections_.at(header.e_shstrndx));
  for (const Elf64_Shdr& section : sections_) named_.emplace(name_at(names, section.sh_name), section);
}

std::string_view Cubin::content(const Elf64_Shdr& section) const {
  return section.sh_type == SHT_NOBITS ? std::string_view() : bytes_.substr(section.sh_offset, section.sh_size);
}

std::map<std::string, std::string_view> Cubin::variables() const {
  std::map<std::string, std::string_view> found;
  const auto data = named_.find(".nv.global.init");
  if (data == named_.end()) return found;
  const Elf64_Shdr& table = named_.at(".symtab");
  const std::string_view names = content(sections_.at(table.sh_link));
  for (std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym)) {
    const auto entry = record_at<Elf64_Sym>(content(table), offset);
    if (entry.st_size == 0 || entry.st_shndx >= sections_.size()) continue;
    if (sections_[entry.st_shndx].sh_name != data->second.sh_name) continue;
    found.emplace(name_at(names, entry.st_name), content(data->second).substr(entry.st_value, entry.st_size));
  }
  return found;
}

std::string Cubin::code_digest(const std::string& symbol) const {
  if (!named_.contains(".text." + symbol)) throw EnvironmentError("the compiler's cubin lacks the kernel {}", symbol);
  std::string result;
  for (const auto& [name, section] : named_) {
    const bool is_own = name.ends_with("." + symbol);
    // Functions that are called through pointers, or compiled with -G, have sections of their own.
    const bool is_callee = name.starts_with(".text.") && !named_.contains(".nv.constant0" + name.substr(5));
    // Bank 3 holds __constant__ variables, and relocations hold the initial values of pointers.
    const bool is_data = name == ".nv.constant3" || name == ".rela.nv.constant3" || name == ".rela.nv.global.init";
    if (is_own || is_callee || is_data) {
      const std::string kind = is_own ? name.substr(0, name.size() - symbol.size()) : name;
      const std::string bytes =
          kind == ".nv.info." ? without_symbol_index(content(section)) : std::string(content(section));
      result = digest({result, kind, std::to_string(section.sh_size), bytes});
    }
  }
  return result;
}

}  // namespace rooftune
