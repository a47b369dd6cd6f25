#include "tuner/compile/cubin.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "tuner/support/errors.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

void require_sound(bool holds) {
  if (!holds) throw EnvironmentError("the compiler gave a cubin that is cut off or damaged");
}

std::string_view part_of(std::string_view bytes, std::size_t offset, std::size_t size) {
  require_sound(offset <= bytes.size());
  return bytes.substr(offset, size);
}

template <class Record>
Record record_at(std::string_view bytes, std::size_t offset) {
  require_sound(part_of(bytes, offset, sizeof(Record)).size() == sizeof(Record));
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, std::size_t index) {
  require_sound(index < items.size());
  return items[index];
}

std::string_view name_at(std::string_view table, std::size_t offset) {
  return part_of(table, offset, table.find('\0', offset) - offset);
}

/// Attributes in the `.nv.info` sections. Those of the module start with the index of their function's symbol.
enum class Attribute : std::uint8_t { max_threads = 0x05, frame_size = 0x11, stack_size = 0x12, registers = 0x2F };

struct AttributeHeader {
  std::uint8_t format;
  Attribute attribute;
  std::uint16_t value;  ///< in the sized format, how many bytes follow
};

std::vector<std::string_view> values_of(Attribute wanted, std::string_view attributes) {
  constexpr std::uint8_t sized_format = 4;
  std::vector<std::string_view> values;
  for (std::size_t offset = 0; offset < attributes.size();) {
    const auto header = record_at<AttributeHeader>(attributes, offset);
    offset += sizeof header;
    if (header.format != sized_format) continue;
    if (header.attribute == wanted) values.push_back(part_of(attributes, offset, header.value));
    offset += header.value;
  }
  return values;
}

/// From sm_90 on, a kernel's section starts with the kilobyte that the driver keeps in each block.
int reserved_shared_bytes(int compute_capability) { return compute_capability >= 90 ? 1024 : 0; }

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
  const std::string_view names = content(item_at(sections_, header.e_shstrndx));
  for (const Elf64_Shdr& section : sections_) named_.emplace(name_at(names, section.sh_name), section);
}

std::string_view Cubin::content(const Elf64_Shdr& section) const {
  return section.sh_type == SHT_NOBITS ? std::string_view() : part_of(bytes_, section.sh_offset, section.sh_size);
}

std::string_view Cubin::section(std::string_view name) const {
  const auto found = named_.find(name);
  return found == named_.end() ? std::string_view() : content(found->second);
}

std::vector<std::pair<std::string_view, Elf64_Sym>> Cubin::symbols() const {
  require_sound(named_.contains(".symtab"));
  const Elf64_Shdr& table = named_.at(".symtab");
  const std::string_view names = content(item_at(sections_, table.sh_link));
  std::vector<std::pair<std::string_view, Elf64_Sym>> found;
  for (std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym)) {
    const auto entry = record_at<Elf64_Sym>(content(table), offset);
    found.emplace_back(name_at(names, entry.st_name), entry);
  }
  return found;
}

std::vector<std::pair<std::string_view, Elf64_Sym>> Cubin::symbols_in(std::string_view section) const {
  const auto home = named_.find(section);
  if (home == named_.end()) return {};
  auto found = symbols();
  std::erase_if(found, [&](const auto& symbol) {
    const Elf64_Sym& entry = symbol.second;
    return entry.st_size == 0 || entry.st_shndx >= sections_.size() ||
           sections_[entry.st_shndx].sh_name != home->second.sh_name;
  });
  return found;
}

std::map<std::string, std::string_view> Cubin::variables() const {
  constexpr std::string_view data = ".nv.global.init";
  std::map<std::string, std::string_view> found;
  for (const auto& [name, entry] : symbols_in(data))
    found.emplace(name, part_of(section(data), entry.st_value, entry.st_size));
  return found;
}

std::vector<std::string> Cubin::zeroed_variables() const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : symbols_in(".nv.global")) names.emplace_back(name);
  return names;
}

Resources Cubin::resources(const std::string& symbol, int compute_capability) const {
  const auto table = symbols();
  const auto number = [&](Attribute attribute) {
    for (const std::string_view bytes : values_of(attribute, section(".nv.info"))) {
      const auto [index, value] = record_at<std::array<std::int32_t, 2>>(bytes, 0);
      if (item_at(table, index).first == symbol) return value;
    }
    return 0;
  };
  const auto shared = named_.find(".nv.shared." + symbol);
  const int section_bytes = shared == named_.end() ? 0 : static_cast<int>(shared->second.sh_size);
  const int reserved_bytes = reserved_shared_bytes(compute_capability);
  return {.registers = number(Attribute::registers),
          .shared_bytes = std::max(section_bytes, reserved_bytes) - reserved_bytes,
          // With recursion the size of the stack is unknown, and negative.
          .local_bytes = std::max(number(Attribute::stack_size), number(Attribute::frame_size))};
}

int Cubin::bounded_threads(const std::string& symbol) const {
  const auto bounds = values_of(Attribute::max_threads, section(".nv.info." + symbol));
  if (bounds.empty()) return 0;
  const auto [x, y, z] = record_at<std::array<std::uint32_t, 3>>(bounds.front(), 0);
  return static_cast<int>(x * y * z);
}

std::string Cubin::code_digest(const std::string& symbol) const {
  if (!named_.contains(".text." + symbol)) throw EnvironmentError("the compiler's cubin lacks the kernel {}", symbol);
  std::string result;
  for (const auto& [name, section] : named_) {
    // From sm_100 on, these hold the code again in a portable form, with indices that unrelated code shifts.
    if (name.starts_with(".nv.merc.") || name.starts_with(".nv.capmerc.")) continue;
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
