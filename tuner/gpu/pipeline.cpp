#include "tuner/gpu/pipeline.h"

#include <cstring>

#include "tuner/protocol/generated.h"

namespace rooftune {
namespace {

/// A NaN in every floating type, and an index that is out of range.
constexpr unsigned char unset_byte = 0xFF;

void queue_all(const std::vector<Kernel>& kernels, const std::function<void()>& after_launch) {
  for (const Kernel& kernel : kernels) {
    kernel.queue();
    if (after_launch) after_launch();
  }
}

}  // namespace

Master allocate_master(const Buffer& dense_buffer) {
  DeviceMemory memory(logical_bytes(dense_buffer), formatted("\"{}\"", dense_buffer.name));
  const Stored stored = stored_at(memory.address(), dense_buffer);
  return {.memory = std::move(memory), .stored = stored};
}

Pipeline::Pipeline(const Executable& executable, const Harness& harness, Workspace& workspace)
    : executable_(&executable), harness_(&harness), module_(workspace.module_of(executable)) {
  const Plan& plan = executable.plan;
  for (const Buffer& buffer : plan.buffers) place(buffer, workspace);
  for (const View& view : plan.views) views_.add(view, plan, buffers_.at(view.buffer).region.data.address);
  auto bound = executable.launches.begin();
  for (Launch& launch : all_launches(plan)) {
    std::vector<std::string> parameters;
    parameters.reserve(bound->parameters.size());
    for (const Packed& packed : bound->parameters) parameters.push_back(patched(packed));
    auto& kernels = setup_.size() < plan.setup.size() ? setup_ : launches_;
    kernels.emplace_back(module_->function((bound++)->symbol), std::move(launch), std::move(parameters));
  }
}

void Pipeline::place(const Buffer& buffer, Workspace& workspace) {
  Placed placed{.buffer = &buffer, .region = workspace.region(buffer.name, stored_bytes(buffer))};
  if (!buffer.layout.offset_code.empty()) {
    const std::int64_t count = logical_elements(buffer);
    placed.offsets = DeviceMemory(count * std::int64_t{sizeof(std::int64_t)}, "offsets");
    const Module module(executable_->offsets_cubin);
    const auto strays = harness_->result_of<std::uint64_t>([&](CUdeviceptr tally) {
      harness_->spread(module, offsets_kernel(buffer), count, placed.offsets.address(), tally);
    });
    if (strays > 0) {
      throw GpuError("buffers.{}.offset: {} elements fall outside the size of {}", buffer.name, strays,
                     buffer.layout.elements);
    }
  }
  placed.stored = stored_at(placed.region.data.address, buffer, placed.offsets.address());
  buffers_.emplace(buffer.name, std::move(placed));
}

std::string Pipeline::patched(const Packed& packed) const {
  std::string bytes = packed.value.bytes;
  for (const Patch& patch : packed.patches) {
    const auto placed = buffers_.find(patch.name);
    const std::uint64_t value =
        placed == buffers_.end() ? views_.handle(patch.name) : placed->second.region.data.address;
    std::memcpy(&bytes.at(patch.offset), &value, sizeof value);
  }
  return bytes;
}

void Pipeline::stage_buffer(const Placed& placed, const Masters& inputs) {
  const Buffer& buffer = *placed.buffer;
  if (buffer.access == Access::scratch || buffer.layout.elements > logical_elements(buffer)) {
    set_bytes(placed.region.data, unset_byte);
  }
  if (buffer.initial_value) harness_->fill(placed.stored, harness::Distribution::constant, {*buffer.initial_value}, 0);
  if (buffer.access == Access::read) {
    harness_->copy(placed.stored, inputs.at(buffer.name).stored);
    seals_.add(placed.region.data, formatted("to the read-only \"{}\"", buffer.name));
  }
  if (buffer.access == Access::read || buffer.access == Access::scratch) views_.to_array(buffer.name);
  harness_->write_guard(placed.region.before);
  harness_->write_guard(placed.region.after);
  seals_.add(placed.region.before, formatted("before the start of \"{}\"", buffer.name));
  seals_.add(placed.region.after, formatted("past the end of \"{}\"", buffer.name));
}

void Pipeline::stage(const Masters& inputs, const Poison& poison) {
  seals_ = {};
  for (const auto& [name, placed] : buffers_) stage_buffer(placed, inputs);
  restore(inputs);
  poison_outputs(poison);
  for (const BoundConstant& constant : executable_->constants) {
    const Span symbol = module_->global(constant.symbol);
    if (constant.buffer.empty()) {
      upload(symbol, patched(constant.packed).data());
    } else {
      copy_bytes(symbol.address, buffers_.at(constant.buffer).region.data);
    }
  }
  seals_.close(*harness_);
}

void Pipeline::restore(const Masters& inputs) const {
  for (const auto& [name, placed] : buffers_) {
    if (placed.buffer->access != Access::read_write) continue;
    harness_->copy(placed.stored, inputs.at(name).stored);
    views_.to_array(name);
  }
}

void Pipeline::poison_outputs(const Poison& poison) const {
  for (const auto& [name, placed] : buffers_) {
    if (placed.buffer->access != Access::write) continue;
    poison(*placed.buffer, placed.stored);
    views_.to_array(name);
  }
}

void Pipeline::queue_setup(const std::function<void()>& after_launch) const { queue_all(setup_, after_launch); }

void Pipeline::publish_setup() const {
  for (const auto& [name, placed] : buffers_) {
    if (placed.buffer->access != Access::scratch) continue;
    views_.from_surface(name);
    views_.to_array(name);
  }
}

void Pipeline::queue_run(const std::function<void()>& after_launch) const {
  for (const auto& [name, placed] : buffers_) {
    if (!placed.buffer->clear) continue;
    set_bytes(placed.region.data, 0);
    views_.queue_to_array(name);
  }
  queue_all(launches_, after_launch);
}

Stored Pipeline::result(const std::string& buffer) const {
  views_.from_surface(buffer);
  return buffers_.at(buffer).stored;
}

std::optional<std::string> Pipeline::trespass() const {
  for (const auto& [name, placed] : buffers_) {
    if (placed.buffer->access == Access::read) views_.from_surface(name);
  }
  return seals_.broken(*harness_);
}

}  // namespace rooftune
