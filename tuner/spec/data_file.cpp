#include "tuner/spec/data_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <set>

#include "tuner/support/errors.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::string_view zip_magic = "PK";

using Shape = std::vector<std::int64_t>;

/// See https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html.
struct NpyHeader {
  std::string type;  ///< byte order, kind and bytes, such as "<f4"
  bool is_fortran_order = false;
  Shape shape;
  std::size_t bytes = 0;
};

[[noreturn]] void reject_header(const Path& path) {
  throw InputError("{}: has no valid .npy header (write it with numpy.save; raw elements need another extension)",
                   path.string());
}

/// What follows `'key':` in the header's Python dictionary.
std::string_view entry(std::string_view dictionary, std::string_view key, const Path& path) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  const std::size_t start = dictionary.find_first_not_of(": ", colon);
  if (start == std::string_view::npos) reject_header(path);
  return dictionary.substr(start);
}

Shape parse_shape(std::string_view tuple, const Path& path) {
  Shape shape;
  while (true) {
    tuple.remove_prefix(std::min(tuple.find_first_not_of("(, L"), tuple.size()));
    if (tuple.starts_with(')')) return shape;
    const auto [end, error] = std::from_chars(tuple.data(), tuple.data() + tuple.size(), shape.emplace_back());
    if (error != std::errc()) reject_header(path);
    tuple.remove_prefix(end - tuple.data());
  }
}

NpyHeader parse_header(std::string_view content, const Path& path) {
  constexpr std::size_t length_at = 8;
  if (!content.starts_with(npy_magic) || content.size() < length_at + 4) reject_header(path);
  const std::size_t start = length_at + (content[npy_magic.size()] == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t at = start; at-- > length_at;) length = (length * 256) + static_cast<unsigned char>(content[at]);
  if (start + length > content.size()) reject_header(path);

  const std::string_view dictionary = content.substr(start, length);
  const std::string_view type = entry(dictionary, "descr", path);
  if (type.starts_with('[')) throw InputError("{}: holds records (save each field as an array)", path.string());
  return {.type = std::string(type.substr(1, type.find(type.front(), 1) - 1)),
          .is_fortran_order = entry(dictionary, "fortran_order", path).starts_with("True"),
          .shape = parse_shape(entry(dictionary, "shape", path), path),
          .bytes = start + length};
}

std::string numpy_code(ScalarType type) {
  if (type == ScalarType::bfloat16) return "u2";  // NumPy has no such type, so the file holds its bits.
  if (is_floating(type)) return formatted("f{}", size_bytes(type));
  return formatted("{}{}", is_signed_integer(type) ? 'i' : 'u', size_bytes(type));
}

/// The number of scalars in each trailing part of a shape, the whole included.
std::set<double> block_sizes(const Shape& shape) {
  std::set<double> sizes{1};
  double size = 1;
  for (const std::int64_t extent : std::views::reverse(shape)) {
    size *= static_cast<double>(extent);
    sizes.insert(size);
  }
  return sizes;
}

/// Whether one shape is the other with adjacent extents merged. A transposed array has the right size, but is not.
bool shapes_agree(const Shape& left, const Shape& right) {
  const auto first = block_sizes(left);
  const auto second = block_sizes(right);
  return *first.rbegin() == *second.rbegin() &&
         (std::ranges::includes(first, second) || std::ranges::includes(second, first));
}

std::string shape_text(const Shape& shape) { return fmt::format("({})", fmt::join(shape, ", ")); }

/// Turns complex numbers into pairs, and the opaque type that ml_dtypes saves bfloat16 as into its bits.
NpyHeader with_plain_scalars(NpyHeader header) {
  if (header.type == "<c8" || header.type == "<c16") {
    header.type = header.type == "<c8" ? "<f4" : "<f8";
    header.shape.push_back(2);
  }
  if (header.type.ends_with("V2")) header.type = "<u2";
  return header;
}

void check_header(const NpyHeader& header, const Path& path, const Buffer& buffer) {
  const NpyHeader plain = with_plain_scalars(header);
  const std::string code = numpy_code(buffer.type.scalar);
  if (plain.type != "<" + code && plain.type != "|" + code) {
    throw InputError(R"({}: has the type "{}", but "{}" is {} (save it as "<{}"))", path.string(),
                     one_line(header.type), buffer.name, to_text(buffer.type), code);
  }
  Shape expected = buffer.shape;
  if (buffer.type.lanes > 1) expected.push_back(buffer.type.lanes);
  if (!shapes_agree(plain.shape, expected)) {
    throw InputError(R"({}: has the shape {}, but "{}" needs {})", path.string(), shape_text(header.shape), buffer.name,
                     shape_text(expected));
  }
  if (header.is_fortran_order && block_sizes(header.shape).size() > 2) {
    throw InputError("{}: is in Fortran order (save numpy.ascontiguousarray of it)", path.string());
  }
}

}  // namespace

std::string read_data_file(const Path& path, const Buffer& buffer) {
  const std::int64_t elements = logical_elements(buffer);
  const std::size_t bytes = elements * size_bytes(buffer.type);
  const auto reject_length = [&](std::size_t found) {
    return InputError(R"({}: has {} bytes of data, but "{}" needs {} ({} elements of {}))", path.string(), found,
                      buffer.name, bytes, elements, to_text(buffer.type));
  };
  std::error_code unknown;
  const std::uintmax_t file_bytes = std::filesystem::file_size(path, unknown);
  if (!unknown && file_bytes > bytes + limits::file_bytes) throw reject_length(file_bytes);
  std::string content = read_input(path, bytes + limits::file_bytes);
  if (content.starts_with(zip_magic) && path.extension() == ".npz") {
    throw InputError("{}: is an archive of arrays (save the one for \"{}\" with numpy.save)", path.string(),
                     buffer.name);
  }
  if (content.starts_with(npy_magic) || path.extension() == ".npy") {
    const NpyHeader header = parse_header(content, path);
    check_header(header, path, buffer);
    content.erase(0, header.bytes);
  }
  if (content.size() != bytes) throw reject_length(content.size());
  return content;
}

}  // namespace rooftune
