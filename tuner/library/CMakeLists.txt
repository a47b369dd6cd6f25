# Shared, so that rooftune's own symbols and dependencies stay out of the user's program, and so that it can find the
# worker and the data from its own path.
add_library(rooftune_api SHARED rooftune.cpp)
add_library(rooftune::rooftune ALIAS rooftune_api)
target_link_libraries(rooftune_api PRIVATE rooftune_tuning)
target_include_directories(rooftune_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(rooftune_api INTERFACE cxx_std_17)
target_link_options(rooftune_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--no-undefined LINKER:-Bsymbolic)
target_precompile_headers(rooftune_api REUSE_FROM rooftune_precompiled)
# SOVERSION is the release that last changed the interface.
set_target_properties(rooftune_api PROPERTIES OUTPUT_NAME rooftune EXPORT_NAME rooftune VERSION ${PROJECT_VERSION}
                      SOVERSION 0.2 DEFINE_SYMBOL "")
rooftune_place(rooftune_api lib)
