#include "tuner/store/journal_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/locks.h"
#include "tuner/support/interrupt.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

using Offset = JournalFile::Offset;
using Use = JournalFile::Use;

constexpr std::string_view journal_format = "rooftune-journal";

/// Every appender shares the first for as long as it has the file open. The second is held for each line, since NFS
/// does not make appending atomic.
constexpr Offset byte_of_use = 0;
constexpr Offset byte_of_appending = 1;

/// About the most work that a power cut loses.
constexpr double sync_period_seconds = 10;

/// Returns the number of bytes read, which is 0 at the end.
std::size_t read_at(const Descriptor& file, const Path& path, Offset offset, char* bytes, std::size_t most) {
  const ssize_t count = pread(file.number(), bytes, most, offset);
  if (count < 0) throw InputError("{}: cannot be read: {}", path.string(), system_reason());
  return count;
}

std::string read_line(const Descriptor& file, const Path& path, Offset offset) {
  for (std::size_t bytes = 2048;; bytes *= 2) {
    std::string text(bytes, '\0');
    text.resize(read_at(file, path, offset, text.data(), bytes));
    const std::size_t end = text.find('\n');
    if (end != std::string::npos || text.size() < bytes || bytes >= limits::journal_line_bytes) {
      return text.substr(0, end);
    }
  }
}

Descriptor open_regular(const Path& path, Use use) {
  if (std::error_code missing; std::filesystem::is_other(path, missing)) {
    throw InputError("{}: is a device or a pipe, where a journal should be (move it away)", path.string());
  }
  Descriptor file(open(path.c_str(), O_CLOEXEC | (use == Use::reading ? O_RDONLY : O_RDWR | O_APPEND)));
  if (file.number() >= 0) return file;
  if (use != Use::reading) fail_to_write(path);
  throw InputError("{}: cannot be read: {}", path.string(), system_reason());
}

Descriptor open_for(const Path& path, Use use) {
  while (true) {
    Descriptor file = open_regular(path, use);
    if (use == Use::appending) lock_byte(file, byte_of_use, Hold::shared);
    if (use == Use::replacing && !try_lock_byte(file, byte_of_use)) {
      throw InputError("{}: a tune is writing to it (wait for its end, or merge into another --store)", path.string());
    }
    if (is_still_at(file, path)) return file;
  }
}

}  // namespace

std::string journal_stamp() { return json_line(format_stamp(journal_format)); }

void refuse_newer_journal(const Path& path) {
  refuse_newer(path, read_line(open_regular(path, Use::reading), path, 0));
}

JournalFile::JournalFile(Path path, Use use) : path_(std::move(path)), file_(open_for(path_, use)) {
  const bool may_be_cut_off = size() < std::ssize(journal_stamp());
  const std::string first = line_at(0);
  if (may_be_cut_off && journal_stamp().starts_with(first)) return;
  reading_stored(path_, [&] { check_stamp(Json::accept(first) ? parse_json(first) : Json(), journal_format); });
}

Offset JournalFile::size() const { return lseek(file_.number(), 0, SEEK_END); }

void JournalFile::for_each_line(const std::function<void(std::string_view, Offset)>& visit, Offset first,
                                Offset last) const {
  std::string buffer(std::size_t{1} << 16U, '\0');
  bool is_wanted = first > 0;  // The stamp is not, nor is the rest of one that was too long.
  for (Offset offset = first; offset <= last;) {
    check_interrupt();
    std::string_view text(buffer.data(), read_at(file_, path_, offset, buffer.data(), buffer.size()));
    const std::size_t bytes = text.size();
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
      if (std::exchange(is_wanted, true) && offset <= last) visit(text.substr(0, end), offset);
      offset += static_cast<Offset>(end + 1);
    }
    if (text.size() < bytes) continue;
    if (bytes < buffer.size()) {
      if (is_wanted && bytes > 0) visit(text, offset);
      return;
    }
    if (bytes < limits::journal_line_bytes) {
      buffer.resize(2 * bytes);
    } else {
      offset += static_cast<Offset>(bytes);
      is_wanted = false;
    }
  }
}

std::string JournalFile::line_at(Offset offset) const { return read_line(file_, path_, offset); }

std::string JournalFile::repair() const {
  static const std::string stamp = journal_stamp();
  const Offset end = size();
  if (end < std::ssize(stamp)) return stamp.substr(end);
  char last = 0;
  read_at(file_, path_, end - 1, &last, 1);
  return last == '\n' ? "" : "\n";
}

Offset JournalFile::append(const std::string& line) {
  lock_byte(file_, byte_of_appending, Hold::exclusive);
  const Cleanup release([this] { lock_byte(file_, byte_of_appending, Hold::released); });
  if (!file_.write(repair() + line)) fail_to_write(path_);
  if (since_sync_.seconds() > sync_period_seconds) {
    if (fdatasync(file_.number()) != 0) fail_to_write(path_);
    since_sync_ = {};
  }
  return lseek(file_.number(), 0, SEEK_CUR) - std::ssize(line);
}

}  // namespace rooftune
