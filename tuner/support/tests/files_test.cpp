#include "tuner/support/files.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"

namespace rooftune {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using testing::input_error_of;

class Files : public ::testing::Test {
 protected:
  TemporaryFolder folder;
  Path file = folder.path() / "file";
};

TEST_F(Files, ComeBackByteForByteAndLeaveNoDraft) {
  const std::string content = std::string(100'000, '\0') + "\r\n\xFF";
  write_file(file, "old");
  write_file(file, content);
  EXPECT_EQ(read_file(file), content);
  EXPECT_EQ(testing::files_under(folder.path()).size(), 1);
}

TEST_F(Files, LoseTheDraftsOfWritersThatWereKilledLongAgo) {
  const Path old = file.string() + ".1.tmp";
  const Path recent = file.string() + ".2.tmp";
  write_file(old, "");
  write_file(recent, "");
  fs::last_write_time(old, fs::last_write_time(old) - std::chrono::hours(2));
  write_file(file, "text");
  EXPECT_FALSE(fs::exists(old));
  EXPECT_TRUE(fs::exists(recent));
}

TEST_F(Files, GetTheFoldersThatTheyNeed) {
  write_file(file / "a/b", "text");
  EXPECT_EQ(read_file(file / "a/b"), "text");
}

TEST_F(Files, AFailureNamesTheFileAndTheReason) {
  EXPECT_EQ(input_error_of([&] { read_file(file); }), file.string() + ": cannot be read: No such file or directory");
  fs::create_directory(file);
  EXPECT_THAT(input_error_of([&] { read_file(file); }), HasSubstr("Is a directory"));
  EXPECT_EQ(input_error_of([&] { write_file(file, ""); }), file.string() + ": cannot be written: Is a directory");
  EXPECT_EQ(testing::files_under(folder.path()).size(), 1);
}

TEST_F(Files, WritingToALinkWritesItsTarget) {
  write_file(file, "old");
  fs::create_symlink(file, folder.path() / "link");
  write_file(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file), "new");
}

TEST_F(Files, WritingToAPipeDoesNotReplaceIt) {
  ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);
  const Descriptor reader(open(file.c_str(), O_RDONLY | O_NONBLOCK));
  write_file(file, "text");
  EXPECT_TRUE(fs::is_fifo(file));
}

TEST(TemporaryFolders, GoWithTheirContent) {
  Path path;
  {
    const TemporaryFolder folder;
    path = folder.path();
    write_file(path / "a/b", "");
  }
  EXPECT_FALSE(fs::exists(path));
}

}  // namespace
}  // namespace rooftune
