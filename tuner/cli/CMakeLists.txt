rooftune_library(cli rooftune_draft)

add_executable(rooftune main.cpp)
add_executable(rooftune::cli ALIAS rooftune)
target_link_libraries(rooftune PRIVATE rooftune_cli CLI11::CLI11)
target_compile_definitions(rooftune PRIVATE ROOFTUNE_VERSION="${PROJECT_VERSION}"
                                            ROOFTUNE_TOOLKIT="${CUDAToolkit_VERSION}")
rooftune_place(rooftune bin)

if(ROOFTUNE_TESTS)
  add_library(rooftune_project_testing STATIC tests/project.cpp)
  rooftune_for_tests(rooftune_project_testing)
  add_dependencies(rooftune_project_testing rooftune pretending_worker mock_driver)
  target_link_libraries(rooftune_project_testing PRIVATE rooftune_store)
endif()
rooftune_tests(cli rooftune_project_testing)
