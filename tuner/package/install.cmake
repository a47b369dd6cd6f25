# The folders are fixed, because the programs and the library find each other and their data by these names.
include(CMakePackageConfigHelpers)

set_target_properties(rooftune PROPERTIES EXPORT_NAME cli)
install(TARGETS rooftune rooftune_api EXPORT rooftune RUNTIME DESTINATION bin LIBRARY DESTINATION lib
        INCLUDES DESTINATION include)
install(TARGETS rooftune-worker DESTINATION libexec/rooftune)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/tuner/library/include/ DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/configs DESTINATION share/rooftune
        PATTERN baselines EXCLUDE PATTERN journal EXCLUDE PATTERN .clang-tidy EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/rooftune REGEX "/example/(build|configs)$" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION share/doc/rooftune)

write_basic_package_version_file(rooftune-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT rooftune NAMESPACE rooftune:: FILE rooftune-targets.cmake DESTINATION lib/cmake/rooftune)
install(FILES rooftune-config.cmake rooftune_header.cmake ${CMAKE_CURRENT_BINARY_DIR}/rooftune-config-version.cmake
        DESTINATION lib/cmake/rooftune)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME rooftune-${PROJECT_VERSION}-cuda${CUDAToolkit_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
