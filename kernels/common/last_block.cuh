// Lets the last block to finish do a reduction's final step, which saves a launch.
#pragma once

namespace rooftune {

/// True in every thread of one block of a one-dimensional grid: the last to call it. That block sees all that the
/// others wrote before their calls. `arrivals` starts at zero, and wraps back to zero for the next launch.
__device__ inline bool is_last_block(unsigned* arrivals) {
  __syncthreads();
  bool last = false;
  if (threadIdx.x == 0) {
    // Release and acquire are cumulative: with the two barriers, one thread's order the accesses of its whole block.
    const unsigned others = gridDim.x - 1;
    unsigned earlier;
    asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;" : "=r"(earlier) : "l"(arrivals), "r"(others) : "memory");
    last = earlier == others;
  }
  return __syncthreads_or(last);
}

}  // namespace rooftune
