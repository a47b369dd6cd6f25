# The only program that loads NVRTC or the driver.
add_executable(rooftune-worker main.cpp)
target_link_libraries(rooftune-worker PRIVATE rooftune_compile rooftune_gpu)
target_precompile_headers(rooftune-worker REUSE_FROM rooftune_precompiled)
set_target_properties(rooftune-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/rooftune)
