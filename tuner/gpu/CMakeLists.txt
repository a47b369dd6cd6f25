# The driver is opened at run time, so only its headers are needed.
rooftune_library(gpu rooftune_protocol ${CMAKE_DL_LIBS})
target_include_directories(rooftune_gpu SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})

rooftune_tests(gpu rooftune_store)
if(TARGET gpu_tests)
  # The tests link it, so it is the libcuda.so.1 that they open.
  add_library(mock_driver SHARED tests/mock_driver.cpp)
  target_include_directories(mock_driver SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(mock_driver PRIVATE rooftune_settings)
  # One stub with no parameters stands in for many of the driver's functions.
  set_source_files_properties(tests/mock_driver.cpp PROPERTIES
                              COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  set_target_properties(mock_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
  rooftune_place(mock_driver bin/mock_driver)
  target_link_libraries(gpu_tests PRIVATE mock_driver)
endif()
