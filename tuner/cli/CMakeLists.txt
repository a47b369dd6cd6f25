rooftune_library(cli rooftune_tuning)

add_executable(rooftune main.cpp)
target_link_libraries(rooftune PRIVATE rooftune_cli CLI11::CLI11)
target_compile_definitions(rooftune PRIVATE ROOFTUNE_VERSION="${PROJECT_VERSION}")
set_target_properties(rooftune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

rooftune_tests(cli)
if(TARGET cli_tests)
  target_sources(cli_tests PRIVATE tests/project.cpp)
  add_dependencies(cli_tests rooftune pretending_worker)
endif()
