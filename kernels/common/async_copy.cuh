// Copies from device to shared memory that run while the thread goes on. Before sm_80 they are ordinary copies.
#pragma once

namespace rooftune {

/// Starts to copy 16 bytes. Both addresses must be multiples of 16.
__device__ __forceinline__ void start_copy_16(void* shared, const void* global) {
#if __CUDA_ARCH__ >= 800
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global) : "memory");
#else
  *static_cast<uint4*>(shared) = *static_cast<const uint4*>(global);
#endif
}

/// Waits for the copies that this thread started. Other threads may read them after a barrier.
__device__ __forceinline__ void finish_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

}  // namespace rooftune
