#include "tuner/store/records_json.h"

#include "tuner/store/members.h"

namespace rooftune {
namespace {

constexpr std::tuple timing_members{
    required_member("seconds", &Timing::seconds),
    required_member("low_seconds", &Timing::low_seconds),
    required_member("high_seconds", &Timing::high_seconds),
};

constexpr std::tuple work_members{
    optional_member("read_bytes", &Work::read_bytes),
    optional_member("write_bytes", &Work::write_bytes),
    optional_member("flops", &Work::flops),
    optional_member("fp64_flops", &Work::fp64_flops),
    optional_member("fp16_flops", &Work::fp16_flops),
    optional_member("special_functions", &Work::special_functions),
    optional_member("shared_bytes", &Work::shared_bytes),
    optional_member("shared_atomics", &Work::shared_atomics),
};

constexpr std::tuple bound_members{
    required_member("floor_seconds", &Bound::floor_seconds),
    required_member("attainable_seconds", &Bound::attainable_seconds),
    required_member("limiter", &Bound::limiter),
};

constexpr std::tuple value_time_members{
    required_member("value", &ValueTime::value),
    required_member("seconds", &ValueTime::seconds),
};

constexpr std::tuple pair_time_members{
    required_member("first", &PairTime::first),
    required_member("second", &PairTime::second),
    required_member("seconds", &PairTime::seconds),
};

constexpr std::tuple pair_members{
    required_member("first", &KnobPair::first),
    required_member("second", &KnobPair::second),
    required_member("times", &KnobPair::times),
};

constexpr std::tuple runners_up_members{
    required_member("values", &RunnersUp::values),
    required_member("rows", &RunnersUp::rows),
};

constexpr std::tuple trial_members{
    required_member("configuration", &Trial::configuration),
    required_member("outcome", &Trial::outcome),
    optional_member("idle_knobs", &Trial::idle_knobs),
    optional_member("detail", &Trial::detail),
    optional_member("timing", &Trial::timing),
    optional_member("data_seconds", &Trial::data_seconds),
    optional_member("clock_dropped", &Trial::clock_dropped),
    optional_member("card", &Trial::card),
    optional_member("card_was_shared", &Trial::card_was_shared),
    optional_member("serves_other_sizes", &Trial::serves_other_sizes),
    optional_member("resources", &Trial::resources),
    optional_member("compile_seconds", &Trial::compile_seconds),
    optional_member("fingerprint", &Trial::fingerprint),
    optional_member("code_digest", &Trial::code_digest),
    optional_member("other_sizes_digest", &Trial::other_sizes_digest),
    optional_member("output_signature", &Trial::output_signature),
    optional_member("warnings", &Trial::warnings),
    optional_member("changes_layout", &Trial::changes_layout),
    optional_member("counts", &Trial::counts),
};

constexpr std::tuple subject_members{
    required_member("kernel", &Subject::kernel),
    required_member("problem", &Subject::problem),
    required_member("cache", &Subject::cache),
    required_member("has_reference", &Subject::has_reference),
    optional_member("spec", &Subject::spec),
    optional_member("overrides", &Subject::overrides),
    optional_member("fields", &Subject::fields),
    optional_member("baseline", &Subject::baseline),
    optional_member("work", &Subject::work),
    optional_member("compiler", &Subject::compiler),
    optional_member("flags", &Subject::flags),
    optional_member("spec_digest", &Subject::spec_digest),
    optional_member("workload_fingerprint", &Subject::workload_fingerprint),
    optional_member("workload_code_digest", &Subject::workload_code_digest),
    optional_member("valid_configurations", &Subject::valid_configurations),
    optional_member("roles", &Subject::roles),
    optional_member("work_is_assumed", &Subject::work_is_assumed),
};

constexpr std::tuple result_members{
    required_member("subject", &Result::subject),
    required_member("origin", &Result::origin),
    required_member("bound", &Result::bound),
    optional_member("winner", &Result::winner),
    optional_member("baseline", &Result::baseline),
    optional_member("ties", &Result::ties),
    optional_member("outcomes", &Result::outcomes),
    optional_member("failures", &Result::failures),
    optional_member("knob_times", &Result::knob_times),
    optional_member("dead_knobs", &Result::dead_knobs),
    optional_member("warnings", &Result::warnings),
    optional_member("default_layout_winner", &Result::default_layout_winner),
    optional_member("samples", &Result::samples),
    optional_member("role_seconds", &Result::role_seconds),
    optional_member("knob_pairs", &Result::knob_pairs),
    optional_member("stop", &Result::stop),
    optional_member("runners_up", &Result::runners_up),
};

}  // namespace

void to_json(Json& node, const Timing& timing) { write_members(node, timing, timing_members); }
void from_json(const Json& node, Timing& timing) { read_members(node, timing, timing_members); }

void to_json(Json& node, const Work& work) { write_members(node, work, work_members); }
void from_json(const Json& node, Work& work) { read_members(node, work, work_members); }

void to_json(Json& node, const Bound& bound) { write_members(node, bound, bound_members); }
void from_json(const Json& node, Bound& bound) { read_members(node, bound, bound_members); }

void to_json(Json& node, const ValueTime& value_time) { write_members(node, value_time, value_time_members); }
void from_json(const Json& node, ValueTime& value_time) { read_members(node, value_time, value_time_members); }

void to_json(Json& node, const PairTime& pair_time) { write_members(node, pair_time, pair_time_members); }
void from_json(const Json& node, PairTime& pair_time) { read_members(node, pair_time, pair_time_members); }

void to_json(Json& node, const KnobPair& pair) { write_members(node, pair, pair_members); }
void from_json(const Json& node, KnobPair& pair) { read_members(node, pair, pair_members); }

void to_json(Json& node, const RunnersUp& runners_up) { write_members(node, runners_up, runners_up_members); }
void from_json(const Json& node, RunnersUp& runners_up) { read_members(node, runners_up, runners_up_members); }

void to_json(Json& node, const Trial& trial) { write_members(node, trial, trial_members); }
void from_json(const Json& node, Trial& trial) { read_members(node, trial, trial_members); }

void to_json(Json& node, const Subject& subject) { write_members(node, subject, subject_members); }
void from_json(const Json& node, Subject& subject) { read_members(node, subject, subject_members); }

void to_json(Json& node, const Result& result) { write_members(node, result, result_members); }
void from_json(const Json& node, Result& result) { read_members(node, result, result_members); }

}  // namespace rooftune
