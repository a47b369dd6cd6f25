#include "tuner/compile/binary_cache.h"

#include <algorithm>
#include <tuple>

#include "tuner/support/hash.h"
#include "tuner/support/json.h"

namespace rooftune {
namespace {

namespace fs = std::filesystem;

/// Part of every key, so that releases whose entries differ can share the folder.
constexpr std::string_view entry_format = "1";

/// Entries are spread over 16 folders, each with its share of the cap, so that adding one lists only a few.
constexpr std::uintmax_t shards = 16;

/// Other processes add and remove entries meanwhile, so a file that has gone is no error.
void trim(const Path& shard, std::uintmax_t cap_bytes) {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, Path>> entries;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(shard, gone)) {
    const std::uintmax_t bytes = entry.file_size(gone);
    if (!gone && entry.path().extension() == ".binary") entries.emplace_back(entry.last_write_time(gone), bytes, entry);
  }
  std::ranges::sort(entries, std::greater{});
  std::uintmax_t total_bytes = 0;
  for (const auto& [used, bytes, path] : entries) {
    total_bytes += bytes;
    if (total_bytes > cap_bytes) fs::remove(path, gone);
  }
}

}  // namespace

Path BinaryCache::path_for(const Program& program) const {
  std::string key =
      digest({entry_format, compiler_version(), program.text, join(program.options, "\n"), join(program.names, "\n")});
  for (const auto& [name, text] : program.headers) key = digest({key, name, text});
  return folder_ / key.substr(0, 1) / (key + ".binary");
}

// An entry is the digest of the rest, then the binary as CBOR.
std::optional<Binary> BinaryCache::find(const Program& program) const {
  const Path path = path_for(program);
  std::string content;
  try {
    content = read_file(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const std::string_view body = std::string_view(content).substr(std::min(content.size(), digest({}).size()));
  if (!content.starts_with(digest({body}))) return std::nullopt;
  std::error_code read_only;
  fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
  const Json node = Json::from_cbor(body);
  const auto& cubin = node.at("cubin").get_binary();
  return Binary{.cubin = {cubin.begin(), cubin.end()},
                .symbols = node.at("symbols"),
                .data_digest = node.at("data_digest"),
                .log = node.at("log")};
}

void BinaryCache::add(const Program& program, const Binary& binary) const {
  const Json node{{"cubin", Json::binary({binary.cubin.begin(), binary.cubin.end()})},
                  {"symbols", binary.symbols},
                  {"data_digest", binary.data_digest},
                  {"log", binary.log}};
  std::string body;
  Json::to_cbor(node, body);
  const Path path = path_for(program);
  try {
    write_file(path, digest({body}) + body);
  } catch (const InputError&) {
    return;  // A full or read-only cache only costs time.
  }
  trim(path.parent_path(), cap_bytes_ / shards);
}

}  // namespace rooftune
