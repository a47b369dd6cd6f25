rooftune_library(output rooftune_spec rooftune_store)
rooftune_tests(output)
if(TARGET output_tests)
  set_source_files_properties(tests/header_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "ROOFTUNE_HOST_COMPILER=\"${CMAKE_CXX_COMPILER}\";ROOFTUNE_NVCC=\"${CUDAToolkit_NVCC_EXECUTABLE}\"")
endif()
