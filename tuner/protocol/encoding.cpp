#include "tuner/protocol/encoding.h"

#include "tuner/store/profile_json.h"
#include "tuner/store/records_json.h"

template <>
struct nlohmann::adl_serializer<rooftune::Blob> {
  static void to_json(json& node, const rooftune::Blob& blob) {
    node = json::binary({blob.bytes.begin(), blob.bytes.end()});
  }
  static void from_json(const json& node, rooftune::Blob& blob) {
    blob.bytes.assign(reinterpret_cast<const char*>(node.get_binary().data()), node.get_binary().size());
  }
};

// Stored fingerprints hash these bytes, so a member that most specs lack is left out when it is absent.
template <>
struct nlohmann::adl_serializer<rooftune::Operand> {
  static void to_json(json& node, const rooftune::Operand& operand) {
    node = {{"member", operand.member}, {"value", operand.value}};
    if (operand.declared_type) node["declared_type"] = *operand.declared_type;
  }
  static void from_json(const json& node, rooftune::Operand& operand) {
    node.at("member").get_to(operand.member);
    node.at("value").get_to(operand.value);
    if (node.contains("declared_type")) operand.declared_type = node.at("declared_type").get<rooftune::ScalarType>();
  }
};

namespace rooftune {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ElementType, scalar, lanes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tolerance, relative, absolute)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layout, strides, offset_code, elements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Buffer, name, type, shape, access, layout, clear, initial_value, tolerance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(View, name, buffer, is_surface, in_array, filter, address, normalized_coordinates,
                                   normalized_values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, kernel, grid, block, shared_bytes, arguments, field)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Constant, symbol, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, source, macros, knobs, buffers, views, constants, setup, setup_reuse, launches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fill, buffer, kind, parameters, code, file, plan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataSet, name, inputs, expected)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Workload, seed, buffers, data, reference)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sources, entry, files, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Patch, offset, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Packed, value, patches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BoundLaunch, symbol, parameters, resources, bounded_threads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BoundConstant, symbol, buffer, packed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Executable, plan, cubin, offsets_cubin, launches, constants, code_digest,
                                   has_variables)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probes, weights, unmodelled, spill_bytes, overridden_macros)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Count, executable, data_index, counters, cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counted, failure, counters, unwritten_share, worker_spoiled)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Refusal, is_input_error, is_out_of_memory, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerInfo, version, library)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Built, executable, error, log, spec_at_fault, is_transient, was_given_up,
                                   compile_seconds, probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, sources, plan, flags, compute_capability, precompiled_folder, compiler,
                                   with_probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuiltBatch, members, compiled_alone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Batch, common, plans)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DescribeCompiler, compiler)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Card, device, uuid, is_under_mps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceList, cards, driver)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Claim, ordinal, deadline_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wait, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Done, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpenDevice, ordinal, harness_cubin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibrate, probes_cubin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Prepare, workload, fills, reference)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, outcome, detail, output_signature, seconds, is_transient, clock_dropped,
                                   card_was_shared, worker_spoiled)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measure, executable, cache, loser_seconds)

namespace {

std::string to_bytes(const Json& node) {
  std::string bytes;
  Json::to_cbor(node, bytes);
  return bytes;
}

template <class Visit>
void for_each_blob(Json& node, const Visit& visit) {
  if (node.is_binary()) visit(node.get_binary());
  if (!node.is_structured()) return;
  for (Json& child : node) for_each_blob(child, visit);
}

/// CBOR is read a byte at a time, so the blobs follow it, and each leaves only its size in it.
std::string with_blobs_last(Json node) {
  std::string blobs;
  for_each_blob(node, [&](Json::binary_t& blob) {
    blobs.append(reinterpret_cast<const char*>(blob.data()), blob.size());
    blob = Json::binary_t({}, blob.size());
  });
  return to_bytes(node) + blobs;
}

Json with_blobs_restored(const std::string& bytes) {
  Json node = Json::from_cbor(bytes, false, true, Json::cbor_tag_handler_t::store);
  std::size_t start = bytes.size();
  for_each_blob(node, [&](const Json::binary_t& blob) { start -= blob.subtype(); });
  for_each_blob(node, [&](Json::binary_t& blob) {
    const std::string_view content = std::string_view(bytes).substr(start, blob.subtype());
    blob.assign(content.begin(), content.end());
    start += content.size();
  });
  return node;
}

/// `[index of the alternative, its members]`.
template <class Message>
std::string encode_message(const Message& message) {
  Json node = Json::array({message.index(), nullptr});
  std::visit(
      [&]<class Held>(const Held& held) {
        if constexpr (!std::is_empty_v<Held>) node[1] = held;
      },
      message);
  return with_blobs_last(std::move(node));
}

template <class Message, std::size_t Index = 0>
Message decode_message(const Json& node) {
  using Held = std::variant_alternative_t<Index, Message>;
  if constexpr (Index + 1 < std::variant_size_v<Message>) {
    if (node.at(0) != Index) return decode_message<Message, Index + 1>(node);
  }
  if constexpr (std::is_empty_v<Held>) {
    return Held{};
  } else {
    return node.at(1).get<Held>();
  }
}

}  // namespace

std::string encode(const Request& request) { return encode_message(request); }
std::string encode(const Reply& reply) { return encode_message(reply); }
Request decode_request(const std::string& bytes) { return decode_message<Request>(with_blobs_restored(bytes)); }
Reply decode_reply(const std::string& bytes) { return decode_message<Reply>(with_blobs_restored(bytes)); }

std::string encode(const Plan& plan) { return to_bytes(plan); }
std::string encode(const Workload& workload) { return to_bytes(workload); }

Plan without_locations(Plan plan) {
  plan.source.clear();
  for (auto* launches : {&plan.setup, &plan.launches}) {
    for (Launch& launch : *launches) launch.field.clear();
  }
  return plan;
}

}  // namespace rooftune
