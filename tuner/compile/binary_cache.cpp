#include "tuner/compile/binary_cache.h"

#include <algorithm>
#include <fstream>
#include <tuple>

#include "tuner/compile/toolkit.h"
#include "tuner/support/hash.h"
#include "tuner/support/json.h"

namespace rooftune {
namespace {

namespace fs = std::filesystem;

/// Part of every key, so that releases whose entries differ can share the folder.
constexpr std::string_view entry_format = "2";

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

/// Listing a folder takes longer than a light compile, so it is left to chance: once for about every 3% that is added.
bool is_trim_due(const std::string& key, std::uintmax_t added_bytes, std::uintmax_t cap_bytes) {
  constexpr std::uintmax_t trims_per_cap = 32;
  const std::uintmax_t draw = std::stoull(key.substr(1, 15), nullptr, 16);
  return draw % (1 + (cap_bytes / trims_per_cap)) < added_bytes;
}

std::string key_of(const Program& program) {
  const CompilerInfo& compiler = describe_compiler(program.compiler);
  std::string key = digest({entry_format, compiler.version, compiler.library, toolkit_headers_digest(), program.text,
                            join(program.options, "\n"), join(program.names, "\n")});
  for (const auto& [name, text] : program.headers) key = digest({key, name, text});
  return key;
}

}  // namespace

Path BinaryCache::path_for(const std::string& key) const { return folder_ / key.substr(0, 1) / (key + ".binary"); }

// A file is the digest of its body, then the body. So one that is half written is missing, and needs no draft.
std::optional<std::string> BinaryCache::load(const std::string& key) const {
  const Path path = path_for(key);
  std::string content;
  try {
    content = read_file(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::string body = content.substr(std::min(content.size(), digest({}).size()));
  if (!content.starts_with(digest({body}))) return std::nullopt;
  std::error_code read_only;
  fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
  return body;
}

// A full or read-only cache only costs time.
void BinaryCache::store(const std::string& key, const std::string& body) const {
  const Path path = path_for(key);
  std::error_code read_only;
  fs::create_directories(path.parent_path(), read_only);
  std::ofstream(path, std::ios::binary) << digest({body}) << body;
  // A tenth is left free for what is added before the next trim.
  const std::uintmax_t kept_bytes = cap_bytes_ / shards / 10 * 9;
  if (is_trim_due(key, body.size(), kept_bytes)) trim(path.parent_path(), kept_bytes);
}

// A cubin has a file of its own, since the members of a batch share it.
std::optional<Binary> BinaryCache::find(const Program& program) const {
  const std::optional<std::string> entry = load(key_of(program));
  if (!entry) return std::nullopt;
  const Json node = Json::from_cbor(*entry);
  std::optional<std::string> cubin = load(node.at("cubin"));
  if (!cubin) return std::nullopt;
  return Binary{.cubin = std::move(*cubin),
                .symbols = node.at("symbols"),
                .data_digest = node.at("data_digest"),
                .log = node.at("log"),
                .member = node.at("member"),
                .has_variables = node.value("has_variables", true)};
}

void BinaryCache::add(const Program& program, const Binary& binary) const {
  const std::string cubin_key = digest({entry_format, binary.cubin});
  if (!load(cubin_key)) store(cubin_key, binary.cubin);
  const Json node{{"cubin", cubin_key}, {"symbols", binary.symbols}, {"data_digest", binary.data_digest},
                  {"log", binary.log},  {"member", binary.member},   {"has_variables", binary.has_variables}};
  std::string entry;
  Json::to_cbor(node, entry);
  store(key_of(program), entry);
}

}  // namespace rooftune
