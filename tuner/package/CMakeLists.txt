include(rooftune_header.cmake)

if(ROOFTUNE_INSTALL)
  include(install.cmake)
else()
  # A parent project builds the library only if it links it.
  set_target_properties(rooftune_api PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(ROOFTUNE_TESTS AND ROOFTUNE_INSTALL)
  rooftune_tests(package rooftune_project_testing)
  # From conda, CUDAToolkit_BIN_DIR is a folder whose nvcc cannot find its own parts.
  cmake_path(GET CUDAToolkit_NVCC_EXECUTABLE PARENT_PATH nvcc_folder)
  target_compile_definitions(package_tests PRIVATE ROOFTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   ROOFTUNE_TOOLKIT_DIR="${nvcc_folder}/.."
                                                   ROOFTUNE_UNITY="${ROOFTUNE_UNITY}")
  add_dependencies(package_tests rooftune_api)
endif()
