# A folder is one library, and its tests/ folder one test program.

add_library(rooftune_settings INTERFACE)
target_include_directories(rooftune_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(rooftune_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                       $<$<BOOL:${ROOFTUNE_WERROR}>:-Werror>)
# In a batch, one file's locals would shadow another's private names. The lint checks each file alone.
if(ROOFTUNE_UNITY)
  target_compile_options(rooftune_settings INTERFACE -Wno-shadow)
endif()
if(ROOFTUNE_SANITIZE)
  # Clang adds libFuzzer's counters, so that one build serves the tests and tuner/fuzz.
  target_compile_options(rooftune_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all
                         -D_GLIBCXX_ASSERTIONS $<$<CXX_COMPILER_ID:Clang>:-fsanitize=fuzzer-no-link>)
  target_link_options(rooftune_settings INTERFACE -fsanitize=address,undefined)
endif()
# The same objects go into the programs and the shared library.
target_compile_options(rooftune_settings INTERFACE -fPIC -fno-semantic-interposition)
# fmt and spdlog are compiled in, so that a binary runs on machines that have other versions of them.
target_link_libraries(rooftune_settings INTERFACE fmt::fmt-header-only nlohmann_json::nlohmann_json)

# rooftune_precompile(<name>): an empty library, rooftune_<name>, that precompiles <name>.h for other targets.
function(rooftune_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(rooftune_${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(rooftune_${name} PRIVATE rooftune_settings)
  target_precompile_headers(rooftune_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tuner/${name}.h)
endfunction()

rooftune_precompile(precompiled)
if(ROOFTUNE_TESTS)
  rooftune_precompile(precompiled_tests)
  target_link_libraries(rooftune_precompiled_tests PRIVATE GTest::gmock_main)
  target_compile_options(rooftune_precompiled_tests PRIVATE -O0)
endif()

# rooftune_library(<name> <dependency>...): rooftune_<name>, from the folder's sources other than main.cpp.
function(rooftune_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(rooftune_${name} STATIC ${sources})
  set_target_properties(rooftune_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(rooftune_${name} PUBLIC rooftune_settings ${ARGN})
  target_precompile_headers(rooftune_${name} REUSE_FROM rooftune_precompiled)
endfunction()

# rooftune_place(<target> <folder>): builds it where an installation has it, since programs find their parts from there.
function(rooftune_place target folder)
  # With a generator expression, a multi-config generator adds no folder of its own.
  set(place $<1:${PROJECT_BINARY_DIR}/${folder}>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${place} LIBRARY_OUTPUT_DIRECTORY ${place})
endfunction()

# rooftune_for_tests(<target>): code that uses GoogleTest. It is not optimised, which would take longer than it saves.
function(rooftune_for_tests target)
  target_link_libraries(${target} PRIVATE rooftune_testing GTest::gmock_main)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} REUSE_FROM rooftune_precompiled_tests)
endfunction()

# rooftune_tests(<name> <dependency>...): <name>_tests, from tests/*_test.cpp. Suites named Gpu* get the label "gpu".
function(rooftune_tests name)
  file(GLOB sources CONFIGURE_DEPENDS tests/*_test.cpp)
  if(NOT ROOFTUNE_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  rooftune_place(${name}_tests bin)
  target_link_libraries(${name}_tests PRIVATE $<TARGET_NAME_IF_EXISTS:rooftune_${name}> ${ARGN})
  rooftune_for_tests(${name}_tests)
  gtest_discover_tests(${name}_tests TEST_FILTER "-Gpu*" DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
  gtest_discover_tests(${name}_tests TEST_FILTER "Gpu*" DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300 LABELS gpu RESOURCE_LOCK gpu)
endfunction()
