#include "tuner/store/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <utility>

#include "tuner/support/errors.h"
#include "tuner/support/input.h"

namespace rooftune {
namespace {

/// Adding 16 selects gzip's header and checksum.
constexpr int window_bits = MAX_WBITS + 16;
constexpr std::size_t chunk_bytes = 65536;

using StreamGuard = std::unique_ptr<z_stream, int (*)(z_streamp)>;

z_stream stream_over(std::string_view input) {
  if (!std::in_range<uInt>(input.size())) throw InputError("{} bytes are too many for gzip", input.size());
  return {.next_in = reinterpret_cast<const Bytef*>(input.data()), .avail_in = static_cast<uInt>(input.size())};
}

/// Runs `deflate` or `inflate` for one chunk of output, and returns its status.
int append_chunk(z_stream& stream, int (*step)(z_streamp, int), int flush, std::string& output) {
  std::array<char, chunk_bytes> chunk{};
  stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
  stream.avail_out = chunk_bytes;
  const int status = step(&stream, flush);
  output.append(chunk.data(), std::min<std::size_t>(chunk_bytes - stream.avail_out, chunk_bytes));
  stream.next_out = nullptr;
  return status;
}

void inflate_chunks(std::string_view bytes, const std::function<void(std::string_view)>& take) {
  z_stream stream = stream_over(bytes);
  if (inflateInit2(&stream, window_bits) != Z_OK) throw std::bad_alloc();
  const StreamGuard guard(&stream, inflateEnd);
  for (std::string chunk;; chunk.clear()) {
    const int status = append_chunk(stream, inflate, Z_NO_FLUSH, chunk);
    take(chunk);
    if (status == Z_STREAM_END && stream.avail_in == 0) return;
    if (status == Z_BUF_ERROR) throw InputError("its gzip data is cut off: copy or record it again");
    // A gzip file may be several members in a row.
    if ((status == Z_STREAM_END ? inflateReset(&stream) : status) != Z_OK) {
      throw InputError("its gzip data is damaged: copy or record it again");
    }
  }
}

/// What the last member says that it expands to, modulo 4 GiB. In a file that is cut off, this is any number.
std::size_t declared_bytes(std::string_view bytes) {
  std::uint32_t length = 0;
  if (bytes.size() >= sizeof length) std::memcpy(&length, bytes.end() - sizeof length, sizeof length);
  return length;
}

/// Measures without keeping. Inflating all of the limit takes seconds, so a part is enough if the file declares more.
std::size_t expanded_bytes(std::string_view bytes, std::size_t limit_bytes) {
  constexpr std::size_t corroborating_bytes = std::size_t{64} << 20U;
  const bool declares_more = declared_bytes(bytes) > limit_bytes;
  std::size_t length = 0;
  inflate_chunks(bytes, [&](std::string_view chunk) {
    length += chunk.size();
    if (length > limit_bytes) throw InputError("it expands beyond the limit of {}", limit_text(limit_bytes));
    if (declares_more && length > corroborating_bytes) {
      throw InputError("it expands beyond the limit of {}, or else is cut off", limit_text(limit_bytes));
    }
  });
  return length;
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

std::string gzip(std::string_view text) {
  z_stream stream = stream_over(text);
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, window_bits, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const StreamGuard guard(&stream, deflateEnd);
  std::string bytes;
  while (append_chunk(stream, deflate, Z_FINISH, bytes) == Z_OK) {
  }
  return bytes;
}

std::string gunzip(std::string_view bytes, std::size_t limit_bytes) {
  std::string text;
  text.reserve(expanded_bytes(bytes, limit_bytes));
  inflate_chunks(bytes, [&](std::string_view chunk) { text += chunk; });
  return text;
}

}  // namespace rooftune
