#include "tuner/counting/line_table.h"

#include <cstdint>

#include "tuner/support/errors.h"

namespace rooftune::counting {
namespace {

constexpr std::uint64_t instruction_bytes = 16;
constexpr std::uint64_t most_instructions = std::uint64_t{1} << 24U;

void require_sound(bool holds) {
  if (!holds) throw EnvironmentError("the cubin's line table is cut short or damaged");
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool is_done() const { return bytes_.empty(); }

  std::string_view take(std::uint64_t count) {
    require_sound(count <= bytes_.size());
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  std::uint64_t fixed(int count) {
    std::uint64_t number = 0;
    for (int shift = 0; const unsigned char byte : take(count)) number |= std::uint64_t{byte} << (8 * shift++);
    return number;
  }

  /// Seven bits a byte, the lowest first. A negative number is in two's complement.
  std::uint64_t variable(bool is_signed = false) {
    std::uint64_t number = 0;
    for (std::uint64_t scale = 1;; scale *= 0x80) {
      const std::uint64_t byte = fixed(1);
      number += (byte % 0x80) * scale;
      if (byte < 0x80) return is_signed && byte >= 0x40 ? number - (scale * 0x80) : number;
    }
  }

 private:
  std::string_view bytes_;
};

struct Encoding {
  std::int64_t address_step = 0;
  std::int64_t line_base = 0;
  std::int64_t line_range = 0;
  std::int64_t opcode_base = 0;
  std::string_view operand_counts;
};

Encoding read_header(Reader& unit) {
  const std::uint64_t version = unit.fixed(2);
  Reader header(unit.take(unit.fixed(4)));
  const auto next_byte = [&] { return static_cast<std::int64_t>(header.fixed(1)); };
  Encoding encoding{.address_step = next_byte()};
  header.take(version >= 4 ? 2 : 1);
  encoding.line_base = static_cast<std::int8_t>(next_byte());  // NOLINT(bugprone-signed-char-misuse): it is signed
  encoding.line_range = next_byte();
  require_sound(encoding.line_range > 0);
  encoding.opcode_base = next_byte();
  encoding.operand_counts = header.take(encoding.opcode_base - 1);
  return encoding;
}

void read_unit(Reader unit, std::vector<int>& lines) {
  enum Opcode : std::uint8_t {
    extended = 0,
    copy = 1,
    advance_address = 2,
    advance_line = 3,
    constant_advance = 8,
    fixed_advance = 9
  };
  constexpr char end_sequence = 1;
  constexpr std::int64_t last_opcode = 255;
  const Encoding encoding = read_header(unit);
  std::uint64_t line = 1;
  std::uint64_t row_line = 0;
  const auto advance = [&](std::uint64_t bytes) {
    require_sound(lines.size() + (bytes / instruction_bytes) <= most_instructions);
    lines.insert(lines.end(), bytes / instruction_bytes, static_cast<int>(row_line));
  };
  const auto special_bytes = [&](std::int64_t opcode) {
    return (opcode - encoding.opcode_base) / encoding.line_range * encoding.address_step;
  };
  while (!unit.is_done()) {
    const auto opcode = static_cast<std::int64_t>(unit.fixed(1));
    if (opcode >= encoding.opcode_base) {
      advance(special_bytes(opcode));
      row_line = line += encoding.line_base + ((opcode - encoding.opcode_base) % encoding.line_range);
      continue;
    }
    switch (opcode) {
      case extended:
        if (unit.take(unit.variable()).starts_with(end_sequence)) std::tie(line, row_line) = std::pair{1, 0};
        break;
      case copy: row_line = line; break;
      case advance_address: advance(unit.variable() * encoding.address_step); break;
      case advance_line: line += unit.variable(true); break;
      case constant_advance: advance(special_bytes(last_opcode)); break;
      case fixed_advance: advance(unit.fixed(2)); break;
      default:
        for (char operand = 0; operand < encoding.operand_counts.at(opcode - 1); ++operand) unit.variable();
    }
  }
}

}  // namespace

std::vector<int> machine_lines(std::string_view debug_line) {
  std::vector<int> lines;
  for (Reader section(debug_line); !section.is_done();) read_unit(Reader(section.take(section.fixed(4))), lines);
  return lines;
}

}  // namespace rooftune::counting
