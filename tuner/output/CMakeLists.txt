rooftune_library(output rooftune_spec rooftune_store)
rooftune_tests(output)
if(TARGET output_tests)
  # The sanitized build's Clang is too new for nvcc.
  set(host_compiler $<IF:$<BOOL:${ROOFTUNE_SANITIZE}>,g++,${CMAKE_CXX_COMPILER}>)
  target_compile_definitions(output_tests PRIVATE ROOFTUNE_HOST_COMPILER="${host_compiler}"
                                                  ROOFTUNE_NVCC="${CUDAToolkit_NVCC_EXECUTABLE}")
endif()
