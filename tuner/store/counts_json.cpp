#include "tuner/store/counts_json.h"

#include "tuner/store/members.h"

namespace rooftune {
namespace {

constexpr std::tuple resources_members{
    required_member("registers", &Resources::registers),
    required_member("shared_bytes", &Resources::shared_bytes),
    required_member("local_bytes", &Resources::local_bytes),
};

constexpr std::tuple line_members{
    required_member("file", &SourceLine::file),
    required_member("number", &SourceLine::number),
};

constexpr std::tuple tally_members{
    required_member("activity", &Tally::activity),
    optional_member("line", &Tally::line),
    optional_member("is_estimated", &Tally::is_estimated),
    optional_member("instructions", &Tally::instructions),
    optional_member("lanes", &Tally::lanes),
    optional_member("waits", &Tally::waits),
    optional_member("flops", &Tally::flops),
    optional_member("useful_bytes", &Tally::useful_bytes),
    optional_member("sectors", &Tally::sectors),
    optional_member("lines", &Tally::lines),
    optional_member("l2_sectors", &Tally::l2_sectors),
    optional_member("dram_sectors", &Tally::dram_sectors),
    optional_member("wavefronts", &Tally::wavefronts),
    optional_member("ideal_wavefronts", &Tally::ideal_wavefronts),
    optional_member("collisions", &Tally::collisions),
};

constexpr std::tuple launch_members{
    required_member("kernel", &LaunchCounts::kernel),
    required_member("blocks", &LaunchCounts::blocks),
    required_member("threads_per_block", &LaunchCounts::threads_per_block),
    optional_member("field", &LaunchCounts::field),
    optional_member("share", &LaunchCounts::share),
    optional_member("resources", &LaunchCounts::resources),
    optional_member("code_instructions", &LaunchCounts::code_instructions),
    optional_member("spill_bytes", &LaunchCounts::spill_bytes),
    optional_member("blocks_without_memory", &LaunchCounts::blocks_without_memory),
    optional_member("blocks_without_stores", &LaunchCounts::blocks_without_stores),
    optional_member("warps_without_memory", &LaunchCounts::warps_without_memory),
    optional_member("longest_warp_instructions", &LaunchCounts::longest_warp_instructions),
    optional_member("longest_warp_global_waits", &LaunchCounts::longest_warp_global_waits),
    optional_member("tallies", &LaunchCounts::tallies),
};

constexpr std::tuple macro_members{
    required_member("macro", &OverriddenMacro::macro),
    required_member("given", &OverriddenMacro::given),
    required_member("seen", &OverriddenMacro::seen),
    optional_member("line", &OverriddenMacro::line),
};

constexpr std::tuple counts_members{
    optional_member("failure", &Counts::failure),
    optional_member("data", &Counts::data),
    optional_member("launches", &Counts::launches),
    optional_member("cleared_bytes", &Counts::cleared_bytes),
    optional_member("not_counted", &Counts::not_counted),
    optional_member("unwritten_share", &Counts::unwritten_share),
    optional_member("overridden_macros", &Counts::overridden_macros),
    optional_member("has_fp64_data", &Counts::has_fp64_data),
    optional_member("method", &Counts::method),
};

}  // namespace

void to_json(Json& node, const Resources& resources) { write_members(node, resources, resources_members); }
void from_json(const Json& node, Resources& resources) { read_members(node, resources, resources_members); }

void to_json(Json& node, const SourceLine& line) { write_members(node, line, line_members); }
void from_json(const Json& node, SourceLine& line) { read_members(node, line, line_members); }

void to_json(Json& node, const Tally& tally) { write_members(node, tally, tally_members); }
void from_json(const Json& node, Tally& tally) { read_members(node, tally, tally_members); }

void to_json(Json& node, const LaunchCounts& launch) { write_members(node, launch, launch_members); }
void from_json(const Json& node, LaunchCounts& launch) { read_members(node, launch, launch_members); }

void to_json(Json& node, const OverriddenMacro& macro) { write_members(node, macro, macro_members); }
void from_json(const Json& node, OverriddenMacro& macro) { read_members(node, macro, macro_members); }

void to_json(Json& node, const Counts& counts) { write_members(node, counts, counts_members); }
void from_json(const Json& node, Counts& counts) { read_members(node, counts, counts_members); }

}  // namespace rooftune
