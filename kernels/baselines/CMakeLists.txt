cmake_minimum_required(VERSION 3.24)
set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type")
set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "The GPUs to compile for")
project(rooftune_baselines LANGUAGES CXX CUDA)

set(ROOFTUNE_HEADER "" CACHE FILEPATH "The header that `rooftune export` wrote for the built-in kernels")
set(CUDNN_ROOT "" CACHE PATH "A folder with cuDNN's include/ and lib/, such as PyTorch's site-packages/nvidia/cudnn")
if(NOT EXISTS "${ROOFTUNE_HEADER}")
  message(FATAL_ERROR "Run `rooftune export -o tuned.h`, and pass -DROOFTUNE_HEADER=tuned.h")
endif()

find_package(CUDAToolkit 12.0 REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(CUDNN_INCLUDE_DIR cudnn.h HINTS ${CUDNN_ROOT}/include ${CUDAToolkit_INCLUDE_DIRS})
find_library(CUDNN_LIBRARY NAMES cudnn libcudnn.so.9 HINTS ${CUDNN_ROOT}/lib ${CUDAToolkit_LIBRARY_DIR})

add_library(settings INTERFACE)
target_include_directories(settings INTERFACE ${PROJECT_SOURCE_DIR}/../..)
# CMake knows nvcc's flag for C++20 only from 3.25.2.
target_compile_options(settings INTERFACE -std=c++20
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>")
target_link_libraries(settings INTERFACE CUDA::cudart_static)

# Only the launchers see the header, so only they compile again after a tune.
file(GLOB launcher_sources CONFIGURE_DEPENDS launchers/*.cu)
add_library(launchers OBJECT ${launcher_sources})
target_compile_definitions(launchers PRIVATE ROOFTUNE_HEADER="${ROOFTUNE_HEADER}")
target_link_libraries(launchers PRIVATE settings)

file(GLOB sources CONFIGURE_DEPENDS cases/*.cu libraries/*.cu libraries/*.cpp runner/*.cpp support/*.cu)
add_executable(baselines ${sources})
target_include_directories(baselines SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
target_link_libraries(baselines PRIVATE settings launchers CUDA::cublas CUDA::cufft)

if(CUDNN_INCLUDE_DIR AND CUDNN_LIBRARY)
  target_sources(baselines PRIVATE libraries/optional/cudnn_convolution.cpp)
  target_compile_definitions(baselines PRIVATE ROOFTUNE_HAS_CUDNN)
  target_include_directories(baselines SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
  target_link_libraries(baselines PRIVATE ${CUDNN_LIBRARY})
else()
  message(WARNING "cuDNN was not found, so its baselines are left out. Set CUDNN_ROOT to its folder.")
endif()

find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(baselines_tests tests/verdict_test.cpp runner/verdict.cpp runner/report.cpp)
  target_include_directories(baselines_tests SYSTEM PRIVATE ${JSON_INCLUDE_DIR})
  target_link_libraries(baselines_tests PRIVATE settings GTest::gmock_main)
  enable_testing()
  add_test(NAME baselines_tests COMMAND baselines_tests)
endif()
