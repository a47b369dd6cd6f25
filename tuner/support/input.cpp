#include "tuner/support/input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "tuner/support/errors.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

[[noreturn]] void fail_to_read(const Path& path, std::string_view reason) {
  throw InputError("{}: cannot be read: {}", path.string(), reason);
}

[[noreturn]] void reject_size(const Path& path, std::size_t limit_bytes) {
  throw InputError("{}: is larger than the limit of {} (is it the right file? See docs/limits.md)", path.string(),
                   limit_text(limit_bytes));
}

/// Waits for data or the end, for at most the time that a writer started beside this program needs to open a pipe.
void await_data(const Descriptor& pipe) {
  constexpr int patience_milliseconds = 500;
  pollfd request{.fd = pipe.number(), .events = POLLIN};
  poll(&request, 1, patience_milliseconds);
  check_interrupt();
}

void read_to_end(const Descriptor& file, const Path& path, std::size_t limit_bytes, std::string& content) {
  std::array<char, 65536> chunk{};
  for (ssize_t count = 0; (count = read(file.number(), chunk.data(), chunk.size())) != 0;) {
    if (count > 0) {
      if (content.size() + count > limit_bytes) reject_size(path, limit_bytes);
      content.append(chunk.data(), count);
    } else if (errno == EAGAIN || errno == EINTR) {
      await_data(file);
    } else {
      fail_to_read(path, system_reason());
    }
  }
}

/// A file that was converted twice ends its lines in "\r\r\n", which counts once too.
std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t start = 0; (start = text.find('\r')) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of('\r', start), text.size());
    plain += text.substr(0, start);
    text.remove_prefix(end);
    if (!text.starts_with('\n')) plain.append(end - start, '\n');
  }
  return plain += text;
}

}  // namespace

std::string read_input(const Path& path, std::size_t limit_bytes) {
  // Without O_NONBLOCK, opening a pipe waits for a writer for ever.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  if (file.number() < 0 || fstat(file.number(), &status) != 0) fail_to_read(path, system_reason());
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) fail_to_read(path, "it is a device (name a file)");
  std::string content;
  if (S_ISFIFO(status.st_mode)) {
    await_data(file);
    read_to_end(file, path, std::min(limit_bytes, limits::pipe_bytes), content);
    if (content.empty()) fail_to_read(path, "it is a pipe that nothing writes to");
  } else {
    if (std::cmp_greater(status.st_size, limit_bytes)) reject_size(path, limit_bytes);
    content.reserve(status.st_size);
    read_to_end(file, path, limit_bytes, content);
  }
  return content;
}

std::string read_text(const Path& path, std::size_t limit_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::string bytes = read_input(path, limit_bytes);
  try {
    require_text(bytes);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  std::string_view text = bytes;
  while (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return with_plain_line_ends(text);
}

void require_text(std::string_view bytes) {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw InputError("is UTF-16 or binary (save it as UTF-8)");
}

void check_nesting(std::string_view json, const std::function<void(std::size_t)>& on_opening) {
  std::size_t depth = 0;
  bool is_in_string = false;
  for (const char *letter = json.data(), *end = letter + json.size(); letter < end; ++letter) {
    if (*letter == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      if (*letter == '\\' && letter + 1 < end) ++letter;
    } else if (*letter == '[' || *letter == '{') {
      if (++depth > limits::json_depth) throw InputError("it is nested more than {} deep", limits::json_depth);
      if (on_opening) on_opening(depth);
    } else if ((*letter == ']' || *letter == '}') && depth > 0) {
      --depth;
    }
  }
}

std::string limit_text(std::size_t bytes) {
  return bytes % limits::mebibyte == 0 ? formatted("{} MiB", bytes / limits::mebibyte) : formatted("{} bytes", bytes);
}

}  // namespace rooftune
