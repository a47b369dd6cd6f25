if(NOT ROOFTUNE_TESTS)
  return()
endif()
rooftune_library(fuzz rooftune_draft rooftune_counting)
# Nothing here calls NVRTC, but the toolkit's headers are found from where it was loaded.
target_link_options(rooftune_fuzz INTERFACE LINKER:--push-state,--no-as-needed,${CUDA_nvrtc_LIBRARY},--pop-state)
rooftune_tests(fuzz)
target_compile_definitions(fuzz_tests PRIVATE ROOFTUNE_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# Every build compiles the entry points, but only Clang has libFuzzer, which calls them.
add_library(rooftune_fuzzer_entry OBJECT main.cpp)
target_link_libraries(rooftune_fuzzer_entry PUBLIC rooftune_fuzz)
if(ROOFTUNE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(rooftune-fuzzer)
  target_link_libraries(rooftune-fuzzer PRIVATE rooftune_fuzzer_entry)
  target_link_options(rooftune-fuzzer PRIVATE -fsanitize=fuzzer)
  rooftune_place(rooftune-fuzzer bin)
endif()
