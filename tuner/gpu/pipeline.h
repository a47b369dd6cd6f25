// An executable on the GPU: its code loaded, its buffers placed between guard bands, its launches ready.
#pragma once

#include <functional>
#include <map>

#include "tuner/gpu/kernel.h"
#include "tuner/gpu/seals.h"
#include "tuner/gpu/views.h"
#include "tuner/gpu/workspace.h"

namespace rooftune {

inline std::int64_t logical_bytes(const Buffer& buffer) { return logical_elements(buffer) * size_bytes(buffer.type); }

/// With its padding.
inline std::int64_t stored_bytes(const Buffer& buffer) { return buffer.layout.elements * size_bytes(buffer.type); }

/// A dense buffer that kernels under test never see.
struct Master {
  DeviceMemory memory;
  Stored stored;
};

Master allocate_master(const Buffer& dense_buffer);

using Masters = std::map<std::string, Master>;

/// Gives a `write` buffer the content that it has before a run.
using Poison = std::function<void(const Buffer&, const Stored&)>;

class Pipeline {
 public:
  /// The arguments must outlive it.
  Pipeline(const Executable& executable, const Harness& harness, Workspace& workspace);

  /// Lays out the inputs, poisons outputs and scratch, sets the constants, and seals what must not change.
  void stage(const Masters& inputs, const Poison& poison);

  /// Gives in-place buffers their input again.
  void restore(const Masters& inputs) const;
  void poison_outputs(const Poison& poison) const;

  [[nodiscard]] const Module& module() const { return *module_; }

  /// `after_launch` is called once each kernel is queued.
  void queue_setup(const std::function<void()>& after_launch = {}) const;

  /// Lets array textures see the scratch that the set-up wrote.
  void publish_setup() const;

  /// The timed work: the clears, then the launches.
  void queue_run(const std::function<void()>& after_launch = {}) const;

  /// Where a buffer's result is, once the queued work is done.
  [[nodiscard]] Stored result(const std::string& buffer) const;

  /// What was written that should not have been, since `stage`.
  [[nodiscard]] std::optional<std::string> trespass() const;

 private:
  struct Placed {
    const Buffer* buffer;
    Region region;
    DeviceMemory offsets;
    Stored stored;
  };

  void place(const Buffer& buffer, Workspace& workspace);
  void stage_buffer(const Placed& placed, const Masters& inputs);
  [[nodiscard]] std::string patched(const Packed& packed) const;

  const Executable* executable_;
  const Harness* harness_;
  std::shared_ptr<const Module> module_;
  std::map<std::string, Placed> buffers_;
  Views views_;
  std::vector<Kernel> setup_;
  std::vector<Kernel> launches_;
  Seals seals_;
};

}  // namespace rooftune
