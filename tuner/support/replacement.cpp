#include "tuner/support/replacement.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <optional>
#include <random>
#include <utility>

#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr mode_t new_file_mode = 0666;
constexpr std::string_view draft_extension = ".tmp";

Path target_in_its_folder(const Path& path) {
  std::error_code error;
  const Path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  if (!error) std::filesystem::create_directories(target.parent_path(), error);
  errno = error.value();
  if (error) fail_to_write(path);
  return target;
}

/// Not the process's number, which another machine that shares the folder may have too.
Path draft_for(const Path& target) {
  return formatted("{}.{}{}", target.string(), std::random_device()(), draft_extension);
}

bool is_draft_for(const Path& target, const Path& draft) {
  const std::string number = draft.stem().extension();
  return draft.extension() == draft_extension && draft.stem().stem() == target.filename() && number.size() > 1 &&
         number.find_first_not_of("0123456789", 1) == std::string::npos;
}

void remove_drafts_older_than(const Path& target, std::optional<std::chrono::hours> age) {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(target.parent_path(), gone)) {
    if (!is_draft_for(target, entry.path())) continue;
    if (age && entry.last_write_time(gone) > std::filesystem::file_time_type::clock::now() - *age) continue;
    std::filesystem::remove(entry.path(), gone);
  }
}

}  // namespace

Replacement::Replacement(Path path)
    : path_(std::move(path)),
      target_(target_in_its_folder(path_)),
      draft_(draft_for(target_)),
      removal_([this] { unlink(draft_.c_str()); }),
      file_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode)) {
  if (file_.number() < 0) fail_to_write(path_);
}

void Replacement::write(std::string_view bytes) const {
  if (!file_.write(bytes)) fail_to_write(path_);
}

void Replacement::finish() {
  if (file_.number() >= 0 && fdatasync(file_.number()) != 0) fail_to_write(path_);
  file_ = Descriptor();
}

void Replacement::commit() {
  finish();
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
  // This makes the new name last. A file system that cannot do it still has the old content or the new.
  fsync(Descriptor(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).number());
  // No lock covers a file outside the store, but a living writer's draft is newer.
  remove_drafts_older_than(target_, std::chrono::hours(1));
}

void remove_drafts(const Path& path) { remove_drafts_older_than(path, std::nullopt); }

}  // namespace rooftune
