#include "tuner/gpu/kernel.h"

#include <algorithm>
#include <utility>

namespace rooftune {

Kernel::Kernel(CUfunction function, Launch launch, std::vector<std::string> parameters)
    : function_(function), launch_(std::move(launch)), parameters_(std::move(parameters)) {
  const auto fits = [](std::int64_t number) { return number >= 0 && std::in_range<int>(number); };
  if (!std::ranges::all_of(launch_.grid, fits) || !std::ranges::all_of(launch_.block, fits) ||
      !fits(launch_.shared_bytes)) {
    refuse(CUDA_ERROR_INVALID_VALUE);
  }
  if (launch_.shared_bytes > attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)) {
    const CUresult status = driver().set_function_attribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                            static_cast<int>(launch_.shared_bytes));
    if (status != CUDA_SUCCESS) refuse(status);
  }
}

void Kernel::queue() const {
  std::vector<void*> pointers;
  pointers.reserve(parameters_.size());
  // The driver only reads them.
  for (const std::string& bytes : parameters_) pointers.push_back(const_cast<char*>(bytes.data()));
  const auto& [grid, block] = std::tie(launch_.grid, launch_.block);
  const CUresult status = driver().launch(function_, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                          launch_.shared_bytes, nullptr, pointers.data(), nullptr);
  if (status != CUDA_SUCCESS) refuse(status);
}

int Kernel::attribute(CUfunction_attribute which) const {
  int value = 0;
  check(driver().function_attribute(&value, which, function_), launch_.field);
  return value;
}

void Kernel::refuse(CUresult status) const {
  if (status == CUDA_ERROR_OUT_OF_MEMORY) check(status, launch_.field + ", for its threads' local memory");
  const auto& [grid, block] = std::tie(launch_.grid, launch_.block);
  throw GpuError(
      "{} was refused with {}: grid {}x{}x{}, block {}x{}x{}, {} + {} bytes of shared memory; with its {} "
      "registers the kernel allows {} threads",
      launch_.field, error_name(status), grid[0], grid[1], grid[2], block[0], block[1], block[2],
      attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES), launch_.shared_bytes, attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
      attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
}

}  // namespace rooftune
